#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
var l=class extends Error{failure;constructor(s,t){super(t),this.failure={kind:s,message:t}}},c=["setup","auth","credit","usage-limit","rate-limit","outage"],d="The iteration was cancelled.",p=e=>e instanceof Error?e.message:String(e);function E(e,s){let t=[],i=0,a=r=>{i+=r.length,i<=e&&t.push(r)},u=()=>{i>0&&i<=e&&s(Buffer.concat(t).toString()),t=[],i=0};return{write:r=>{let n=0;for(let o;(o=r.indexOf(10,n))>=0;n=o+1)a(r.subarray(n,o)),u();a(r.subarray(n))},end:u}}export{l as a,c as b,d as c,p as d,E as e};
