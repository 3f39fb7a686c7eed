#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-ZELJ2SGH.js";import"./cli-chunk-C2XFZIFB.js";import"./cli-chunk-NSBCIDJF.js";import"./cli-chunk-ACNURII4.js";import"./cli-chunk-3SJJNXYP.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
