#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{I as a}from"./cli-chunk-E32ADCLA.js";import"./cli-chunk-WW7E3NQT.js";import"./cli-chunk-5NFQCROO.js";import"./cli-chunk-WAWEQDK7.js";import"./cli-chunk-7D5R4Z6R.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
