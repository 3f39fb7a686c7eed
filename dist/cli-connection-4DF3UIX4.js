#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-J7DQXAEO.js";import"./cli-chunk-ZPXHCAYV.js";import"./cli-chunk-SF5EBZMF.js";import"./cli-chunk-RJYWST6E.js";import"./cli-chunk-GRVFAMSJ.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
