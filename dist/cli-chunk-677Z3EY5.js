#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{f as i,h as f,k as l}from"./cli-chunk-6YSFQWVI.js";import{o as p}from"./cli-chunk-SHAGA462.js";var c=".github/workflows/ralph.yml",d=".github/workflows/ralph-control.yml",y=".github/workflows/ralph-timer.yml",x=".github/actions/ralph",W="# The secrets are the repository's, since not every GitHub plan has environments.",w=(r,t)=>r.replace(/^(?=.)/gm," ".repeat(t)),g=r=>/^[a-z][\w.-]*$/i.test(r)&&!/^(true|false|null)$/i.test(r)?r:JSON.stringify(r),F=r=>Array.isArray(r)?`[${r.map(g).join(", ")}]`:g(r);function m(r,t){return t==="true"||t==="false"?t==="true":typeof t=="string"?t.replace(/(services\.[\w-]+\.ports)\[(\d+)\]/g,
"$1['$2']"):t}function O(r,t){let n=Object.entries(r).filter(([,o])=>o!==void 0&&JSON.stringify(o)!=="{}");return n.length>0?w(p(Object.fromEntries(n),m,{lineWidth:0}),t):""}function I(r){let n=r.names(i).filter(e=>/\.ya?ml$/.test(e)).map(e=>`${i}/${e}`).map(e=>f(e,r.read(e)??"")),[o,s]=[c,d].map(e=>n.find(({file:a})=>a===e));return{worker:o,control:s,others:n.filter(e=>e!==o&&e!==s)}}function u(r,t){return r&&l(r).find(({step:n})=>n.uses&&n.with.command===t)}function L(r){let t=u(r,"work");return{...t?.job.container?.env,...r?.env,...t?.job.env,...t?.step.env}}var N=r=>r?.on.workflow_run?.workflows?.map(t=>t.replace(/\\(.)/g,"$1")),k=/^ +- cron: ["']([\w,*/ -]+)["'](?:\n +timezone: ["']?([\w/+-]+))?/gm,
_=({text:r})=>[...r.matchAll(k)].map(([,t="",n="UTC"])=>({cron:t,timezone:n}));var v=(r,t,n)=>({level:"error",check:r,text:t,fix:n}),T=(r,t,n)=>({level:"warning",check:r,text:t,fix:n}),C=(r,t,n)=>({level:"note",check:r,text:t,fix:n}),j="Run `ralph setup --force`. It keeps your edits, so first undo any that caused this, or delete the file.";export{v as a,T as b,C as c,j as d,c as e,d as f,y as g,x as h,W as i,w as j,F as k,O as l,I as m,u as n,L as o,N as p,_ as q};
