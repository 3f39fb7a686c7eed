#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{H as a}from"./cli-chunk-WUFJI6QZ.js";import"./cli-chunk-J4F3TJWK.js";import"./cli-chunk-P2DBTWGK.js";import"./cli-chunk-R3JQJ5IR.js";import"./cli-chunk-DE5M5YFK.js";import"./cli-chunk-YY7XOFG3.js";import"./cli-chunk-SHAGA462.js";import"./cli-chunk-V46AMMDN.js";import"./cli-chunk-RC7IRM3O.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
