#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
function o(t){let n=new Map;return e=>{let u=n.get(e)??t(e);return n.set(e,u),u}}function r(t,n){let e=o(()=>[]);for(let u of t)for(let a of n(u))e(a).push(u);return e}function l(t,n){let e=new Map;for(let u of t){let a=n(u);e.get(a)?.push(u)||e.set(a,[u])}return e}export{o as a,r as b,l as c};
