#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{l as a}from"./cli-chunk-OLCXOD3J.js";import"./cli-chunk-TVKBAT25.js";import"./cli-chunk-ZYO2V2AW.js";import"./cli-chunk-PCIEVHBW.js";import"./cli-chunk-OS73ABI5.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
