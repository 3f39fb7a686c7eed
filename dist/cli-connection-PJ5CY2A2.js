#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-2UAW2ZY7.js";import"./cli-chunk-KDYDIXOB.js";import"./cli-chunk-UG2ONJAR.js";import"./cli-chunk-7FEPSJRW.js";import"./cli-chunk-4WD365DL.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as connect};
