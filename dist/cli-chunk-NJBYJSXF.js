#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
function l(i,a){let n=[],t=0,o=e=>{t+=e.length,t<=i&&n.push(e)},s=()=>{t>0&&t<=i&&a(Buffer.concat(n).toString()),n=[],t=0};return{write:e=>{let r=0;for(let f;(f=e.indexOf(10,r))>=0;r=f+1)o(e.subarray(r,f)),s();o(e.subarray(r))},end:s}}export{l as a};
