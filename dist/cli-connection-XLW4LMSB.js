#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{I as a}from"./cli-chunk-EDZHXVZI.js";import"./cli-chunk-XVCZKZ6X.js";import"./cli-chunk-FEDQB7LZ.js";import"./cli-chunk-FX62VE7D.js";import"./cli-chunk-YIOTDIXA.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
