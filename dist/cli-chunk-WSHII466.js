#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{a as r,b as i}from"./cli-chunk-HU7FI43C.js";var o=i((p,e)=>{e.exports=r("node:http")});export{o as a};
