#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-VMICE2U3.js";import"./cli-chunk-XTBE5FTT.js";import"./cli-chunk-OQ6NSW4N.js";import"./cli-chunk-PY64IYGK.js";import"./cli-chunk-5RSCYV77.js";import"./cli-chunk-PCUAZLHG.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
