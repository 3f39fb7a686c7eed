#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{I as a}from"./cli-chunk-WX4FL5V4.js";import"./cli-chunk-JDWBRU3G.js";import"./cli-chunk-W7X2HGWU.js";import"./cli-chunk-NUBDSDCA.js";import"./cli-chunk-DE5M5YFK.js";import"./cli-chunk-YY7XOFG3.js";import"./cli-chunk-SHAGA462.js";import"./cli-chunk-V46AMMDN.js";import"./cli-chunk-RC7IRM3O.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
