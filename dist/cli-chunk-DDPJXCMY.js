#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
var i=class extends Error{failure;constructor(r,t){super(t),this.failure={kind:r,message:t}}},s=["setup","auth","credit","usage-limit","rate-limit","outage"],a="The iteration was cancelled.",n=e=>e instanceof Error?e.message:String(e);export{i as a,s as b,a as c,n as d};
