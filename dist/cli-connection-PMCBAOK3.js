#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-CHZJ772L.js";import"./cli-chunk-DLHAYUNK.js";import"./cli-chunk-PSU26QJ2.js";import"./cli-chunk-WDTXH72I.js";import"./cli-chunk-QAY3YHW4.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
