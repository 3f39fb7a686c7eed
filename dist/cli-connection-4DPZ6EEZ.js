#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-AB7E74DC.js";import"./cli-chunk-R222HVUY.js";import"./cli-chunk-AQIOENGK.js";import"./cli-chunk-SK34BRYN.js";import"./cli-chunk-YUQJOEJG.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
