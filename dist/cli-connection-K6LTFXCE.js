#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-7JKA67RW.js";import"./cli-chunk-3OND2OZP.js";import"./cli-chunk-LUJI6OIM.js";import"./cli-chunk-QC3NJUIB.js";import"./cli-chunk-54TY32ZG.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
