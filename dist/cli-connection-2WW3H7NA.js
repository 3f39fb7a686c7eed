#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{I as a}from"./cli-chunk-GHKUMSOY.js";import"./cli-chunk-K6PECRJ6.js";import"./cli-chunk-BV3GAG7K.js";import"./cli-chunk-WE7MBTAN.js";import"./cli-chunk-FU6MNWAY.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
