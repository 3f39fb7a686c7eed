#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{y as a}from"./cli-chunk-DF2YNDEE.js";import"./cli-chunk-SYV7BDPS.js";import"./cli-chunk-YG3MRJOJ.js";import"./cli-chunk-UTQOB446.js";import"./cli-chunk-DE5M5YFK.js";import"./cli-chunk-P7KSVMWF.js";import"./cli-chunk-RC7IRM3O.js";import"./cli-chunk-DDPJXCMY.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";export{a as prove};
