#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{spawn as x}from"node:child_process";import{existsSync as m}from"node:fs";var d=class extends Error{exitCode;stdout;stderr;constructor(n,{exitCode:e,stdout:f,stderr:o}){super(`git ${n} failed: ${o.trim()}`),this.exitCode=e,this.stdout=f,this.stderr=o}},h=Object.fromEntries(["DIR","WORK_TREE","INDEX_FILE","COMMON_DIR","OBJECT_DIRECTORY","NAMESPACE","PREFIX"].map(t=>[`GIT_${t}`,void 0]));async function O(t,n,e={}){let{env:f,config:o=[],input:u,interactive:p=!1}=e,[g,c]=[[],[]],l=await new Promise(
(r,a)=>{let s=x("git",[...o.flatMap(i=>["-c",i]),...n],{cwd:t,env:{...process.env,...h,...p?{}:{LC_ALL:"C",GIT_TERMINAL_PROMPT:"0"},...f},stdio:[u?"pipe":"ignore","pipe","pipe"],detached:!p});s.on("error",a).on("close",r),s.stdout?.on("data",i=>g.push(i)),s.stderr?.on("data",i=>c.push(i)),s.stdin?.on("error",()=>{}).end(u)}).catch(({code:r,message:a})=>{if(r==="ENOENT"&&m(t))throw new Error("Git is not installed, or is not on the PATH.");c.push(Buffer.from(a))}),E=Buffer.concat(g);if(l===0)return E;
throw new d(n.find(r=>/^[a-z][a-z-]+$/.test(r))??"",{exitCode:l??void 0,stdout:E.toString(),stderr:Buffer.concat(c).toString()})}var B=async(t,n,e)=>(await O(t,n,e)).toString().replace(/\n$/,""),P=t=>t.catch(n=>{if(!(n instanceof d))throw n}),I=(t,n,e)=>P(B(t,n,e)),N=t=>t.toString().split("\0").filter(Boolean),R=t=>t.map(n=>`${n}\0`).join("");export{d as a,h as b,O as c,B as d,P as e,I as f,N as g,R as h};
