#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-C4ZQIWUM.js";import"./cli-chunk-EBBULK42.js";import"./cli-chunk-BIZLDWGG.js";import"./cli-chunk-KU4WO2CO.js";import"./cli-chunk-54TY32ZG.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
