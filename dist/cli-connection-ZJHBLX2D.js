#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-XXPTHPCK.js";import"./cli-chunk-HCOYEUAM.js";import"./cli-chunk-WL6SSFGN.js";import"./cli-chunk-TSTOMOBI.js";import"./cli-chunk-54TY32ZG.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
