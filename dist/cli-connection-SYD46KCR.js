#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{I as a}from"./cli-chunk-TKKIAIMW.js";import"./cli-chunk-HWPN3Y2Y.js";import"./cli-chunk-546DBJLK.js";import"./cli-chunk-T6KK3UCH.js";import"./cli-chunk-DE5M5YFK.js";import"./cli-chunk-PELT3HBY.js";import"./cli-chunk-SHAGA462.js";import"./cli-chunk-P7KSVMWF.js";import"./cli-chunk-RC7IRM3O.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
