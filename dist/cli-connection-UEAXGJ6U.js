#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-PYULGALO.js";import"./cli-chunk-5IBW4LEW.js";import"./cli-chunk-ATDLIEMZ.js";import"./cli-chunk-QOUTCBTN.js";import"./cli-chunk-7R256PUU.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
