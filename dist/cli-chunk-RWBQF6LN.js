#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{existsSync as x}from"node:fs";var s=class extends Error{exitCode;stdout;stderr;constructor(e,{exitCode:n,stdout:a,stderr:r}){super(`git ${e} failed: ${r.trim()}`),this.exitCode=n,this.stdout=a,this.stderr=r}},E=Object.fromEntries(["DIR","WORK_TREE","INDEX_FILE","COMMON_DIR","OBJECT_DIRECTORY","NAMESPACE","PREFIX"].map(t=>[`GIT_${t}`,void 0]));async function O(t,e,n={}){let{env:a,config:r=[],input:d,interactive:c=!1}=n,{execa:l}=await import("./cli-execa-ZNF5RK7C.js"),f=l("git",[...r.flatMap(
i=>["-c",i]),...e],{cwd:t,env:{...E,...c?{}:{LC_ALL:"C",GIT_TERMINAL_PROMPT:"0"},...a},...d?{input:d}:{stdin:"ignore"},detached:!c,buffer:!1,reject:!1}),[u,g]=[[],[]];f.stdout.on("data",i=>u.push(i)),f.stderr.on("data",i=>g.push(i));let o=await f,p=Buffer.concat(u);if(o.exitCode===0)return p;throw o.code==="ENOENT"&&x(t)?new Error("Git is not installed, or is not on the PATH."):new s(e.find(i=>/^[a-z][a-z-]+$/.test(i))??"",{exitCode:o.exitCode,stdout:p.toString(),stderr:Buffer.concat(g).toString()||
(o.originalMessage??"")})}var m=async(t,e,n)=>(await O(t,e,n)).toString().replace(/\n$/,""),C=t=>t.catch(e=>{if(!(e instanceof s))throw e}),h=(t,e,n)=>C(m(t,e,n)),B=t=>t.toString().split("\0").filter(Boolean),P=t=>t.map(e=>`${e}\0`).join("");export{s as a,E as b,O as c,m as d,C as e,h as f,B as g,P as h};
