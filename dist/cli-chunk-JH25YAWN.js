#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{f as s,h as p,k as f}from"./cli-chunk-6YSFQWVI.js";import{o as l}from"./cli-chunk-SHAGA462.js";var g=".github/workflows/ralph.yml",a=".github/workflows/ralph-control.yml",h=".github/workflows/ralph-timer.yml",x=".github/actions/ralph",W="# The secrets are the repository's, since not every GitHub plan has environments.",w=(r,t)=>r.replace(/^(?=.)/gm," ".repeat(t)),c=r=>/^[a-z][\w.-]*$/i.test(r)&&!/^(true|false|null)$/i.test(r)?r:JSON.stringify(r),F=r=>Array.isArray(r)?`[${r.map(c).join(", ")}]`:c(r);function m(r,t){return t==="true"||t==="false"?t==="true":typeof t=="string"?t.replace(/(services\.[\w-]+\.ports)\[(\d+)\]/g,
"$1['$2']"):t}function O(r,t){let o=Object.entries(r).filter(([,e])=>e!==void 0&&JSON.stringify(e)!=="{}");return o.length>0?w(l(Object.fromEntries(o),m,{lineWidth:0}),t):""}function _(r){let o=r.names(s).filter(n=>/\.ya?ml$/.test(n)).map(n=>`${s}/${n}`).map(n=>p(n,r.read(n)??"")),[e,i]=[g,a].map(n=>o.find(({file:d})=>d===n));return{worker:e,control:i,others:o.filter(n=>n!==e&&n!==i)}}function k(r,t){return r&&f(r).find(({step:o})=>o.uses&&o.with.command===t)}function I(r){let t=k(r,"work");return{...t?.job.container?.env,...r?.env,...t?.job.env,...t?.step.env}}var L=r=>r?.on.workflow_run?.workflows?.map(t=>t.replace(/\\(.)/g,"$1")),u=/^ +- cron: ["']([\w,*/ -]+)["'](?:\n +timezone: ["']?([\w/+-]+))?/gm,
N=({text:r})=>[...r.matchAll(u)].map(([,t="",o="UTC"])=>({cron:t,timezone:o})),$=({text:r})=>r.includes("workflow_run.actor.type == 'Bot'");var T=(r,t,o)=>({level:"error",check:r,text:t,fix:o}),C=(r,t,o)=>({level:"warning",check:r,text:t,fix:o}),j=(r,t,o)=>({level:"note",check:r,text:t,fix:o}),A="Run `ralph setup --force`. It keeps your edits, so first undo any that caused this, or delete the file.";export{T as a,C as b,j as c,A as d,g as e,a as f,h as g,x as h,W as i,w as j,F as k,O as l,_ as m,k as n,I as o,L as p,N as q,$ as r};
