#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
var u=class extends Error{constructor(t,r){super(`This ${t} has ${r}, which is newer than this Ralph knows. Upgrade Ralph to go on.`)}},p=class extends u{isTooLarge;constructor(t,{path:r,code:n}){super(t,`a value in \`${r.join(".").slice(0,100)}\``),this.isTooLarge=n==="too_big"}};function d(e){try{return JSON.parse(e)}catch{return}}function m(e,t,r,n){let o=d(n),s=o?.version;if(typeof s=="number"&&s>r)throw new u(e,`format version ${s}`);let i=t.safeParse(o,{reportInput:!0}),a=i.error?.issues??
[];if(typeof s!="number"||!a[0]||a.some(({input:g})=>g===void 0))return i.data;throw new p(e,a[0])}var l={anthropic:{key:"ANTHROPIC_API_KEY",variable:"ANTHROPIC_BASE_URL",url:"https://api.anthropic.com",topModel:"claude-opus-5-5"},openai:{key:"OPENAI_API_KEY",variable:"OPENAI_BASE_URL",url:"https://api.openai.com/v1",topModel:"gpt-6-astra"},google:{key:"GEMINI_API_KEY",variable:"GOOGLE_GEMINI_BASE_URL",url:"https://generativelanguage.googleapis.com",topModel:"gemini-3.1-pro-preview"}};function b(e,t,r){let{key:n,variable:o,url:s}=l[e];return{url:t[o]||s,keys:r??[n],redirect:i=>({env:{[o]:i}})}}var f=["costUsd","inputTokens","outputTokens"];function y(e){return c(r=>e.reduce((n,o)=>n+(o[r]??NaN),0))}function k(e,t){return c(r=>{let[n=NaN,o=0]=[t[r],e[r]];return n>=o?n-o:n})}function E(e,t){if(!e.metered)return t;let{costUsd:r=0,inputTokens:n=e.inputTokens,outputTokens:o=e.outputTokens}=t;return r>(e.costUsd??e.estimateUsd??0)?{...e,costUsd:r,inputTokens:n,outputTokens:o}:e}function c(e){let t=f.map(r=>[r,Math.round(e(r)*1e9)/1e9]);return Object.fromEntries(t.filter(([,r])=>Number.isFinite(
r)))}export{u as a,p as b,d as c,m as d,l as e,b as f,y as g,k as h,E as i};
