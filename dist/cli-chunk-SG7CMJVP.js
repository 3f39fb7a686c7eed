#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{b as p,c as u}from"./cli-chunk-PELT3HBY.js";import{T as S,e as h,f as w,q as f,r as $}from"./cli-chunk-P7KSVMWF.js";var y=/[*~`\\]|\b_|_\b|^(?:\d+[.)]|#+|[+-])(?: |$)|^>|\.$/,C=/__\w+__|\/\*|\*\/|\*\.\w/,N=/\\.|(`+)(?!`).*?[^`]\1(?!`)|(`[^`]+…$)|(`+)|([\w./*:-]*[\w/*])/g,O=/```\w{0,20}\n([^`]+)```/g,A="\xA6",m=(n,e)=>w(n.replaceAll("|",A),e).replaceAll(A,"|"),I=(n,e)=>`\`${m(n.replaceAll("`","'"),e)}\``,k=(n,e)=>(y.test(n)?I:m)(n,e);function L(n,e){let t=n.replace(O,(r,i)=>`\`${i.trim()}\``);return m(t,e).replace(N,(r,i,s,l,a)=>s?`${s}\``:l?"'":a&&C.test(a)&&!a.includes("://")?`\`${a}\``:r)}var v=(n,e)=>h(n,
e).replace(/^/gm,"> "),D=n=>`| ${n.map(e=>String(e).replace(/\\?\|/g,"\\|")).join(" | ")} |`,j=n=>n.length<=400&&!n.trim().includes(`
`);var M=(n,e)=>`${n} ${e}${n===1?"":"s"}`,x=n=>n>0&&n<.005?"under $0.01":`$${n.toFixed(2)}`,q=n=>n.slice(0,7),P=(n,e=3)=>n.slice(0,e).join(", ")+(n.length>e?` and ${n.length-e} more`:""),G=(n,e=3)=>P(n.map(t=>k(t,60)),e);function K({costUsd:n,unpriced:e,heldUsd:t,notional:r}){let i=x(n)+(r?" (notional: a subscription paid)":"");if(!e)return i;let s=n?`${i}, and an unknown amount for ${M(e,"iteration")}`:"an unknown amount";return t?`${s} (${x(t)} of the budget is kept for it)`:s}function U(n,e,t){let r=_(n,e);return r[Math.min(t,T(n),r.length-1)]}function T(n){return n.escalateOnPlateau??p[n.preset].escalates?_(n,"builder").length-1:0}function E(n,e){let t=n.roles[e]?.agent??n.agent;return t!=="mixed"?t:f[e].answer==="review"?u.reviews:u.builds}function _(n,e){let t=E(n,e),r=n.roles[e],i=p[n.preset],s={changes:i.ladder,review:[i.reviewer],plan:[i.planner]}[f[e].answer],l=$(e)&&R(t,E(n,"builder"))?n.models:void 0,a=r?.model?[r.model]:l,d=(o,g)=>{let c=typeof t=="string"?
S[t]:void 0,b=r?.effort??(o?.effort&&c?.efforts?.[o.effort]);return{agent:t,model:g??(o&&c?.models[o.tier])??"",...b&&{effort:b}}};return a?a.map(o=>d(s[0],o)):s.map(o=>d(o)).filter((o,g,c)=>!R(o,c[g-1]))}var R=(n,e)=>JSON.stringify(n)===JSON.stringify(e);export{I as a,k as b,L as c,v as d,D as e,j as f,M as g,x as h,q as i,P as j,G as k,K as l,U as m,T as n};
