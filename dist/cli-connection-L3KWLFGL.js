#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-CFYXFFCN.js";import"./cli-chunk-PVTUXO6J.js";import"./cli-chunk-F2WYGFEA.js";import"./cli-chunk-CXNO4QYO.js";import"./cli-chunk-PAJFOK42.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
