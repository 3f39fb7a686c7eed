#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{g as c,h as l}from"./cli-chunk-UTQOB446.js";var g="000000",d="160000",m=({mode:t})=>t!==g&&t!==d,E=t=>t.map(({path:n})=>n),h=async(t,n,...e)=>x(await t.text([n,"-r","-z","--raw","--ignore-submodules=none",...e,"--"]));function x(t){let n=c(t).reverse(),e=[];for(let r;r=n.pop();){let[s="",i="",a="",p="",[o=""]=""]=r.slice(1).split(" "),f={path:n.pop()??"",mode:s,id:a};e.push({path:o==="R"?n.pop()??"":f.path,mode:i,id:p,old:f,status:o})}return e}async function b(t,...n){return(await t.list(["ls-files","-z","--stage",...n])).map(e=>{let[r="",
s="",i=""]=e.split(/\s/,3);return{path:e.slice(e.indexOf("	")+1),mode:r,id:s,stage:i}})}async function w(t,n){let e=n.map(({path:r,mode:s,id:i})=>`${s} ${i}	${r}`);e.length>0&&await t.bytes(["update-index","-z","--index-info"],l(e))}var G=t=>t.text(["write-tree","--missing-ok"]);async function O(t,n){let e=(await u(t,"--batch-check",n)).toString();return new Map([...e.matchAll(/^(\w+) blob (\d+)$/gm)].map(([,r="",s])=>[r,Number(s)]))}async function I(t,n){let e=await u(t,"--batch",n),r=new Map;for(let s=0;s<
e.length;){let i=e.indexOf(`
`,s)+1,[a="",p,o]=e.toString("latin1",s,i-1).split(" ");if(p!=="blob")throw new Error(`Git does not have the object ${a}.`);r.set(a,e.subarray(i,i+Number(o))),s=i+Number(o)+1}return r}async function u(t,n,e){let r=e.filter(m).map(({id:s})=>`${s}
`);return r.length>0?t.bytes(["cat-file",n],r.join("")):Buffer.alloc(0)}var v=["core.hooksPath=/dev/null","maintenance.auto=false","gc.auto=0","submodule.recurse=false"],C=["sparseCheckout","splitIndex","fsmonitor","ignoreStat"].map(t=>`core.${t}=false`),P=t=>c(t).map(n=>n.split(/\n(.*)/s)).map(([n="",e="true"])=>[n,e]);function S(t){let n={GIT_CONFIG_COUNT:String(t.length)};for(let[e,[r,s]]of t.entries())Object.assign(n,{[`GIT_CONFIG_KEY_${e}`]:r,[`GIT_CONFIG_VALUE_${e}`]:s});return n}export{g as a,d as b,m as c,E as d,h as e,x as f,b as g,w as h,G as i,O as j,I as k,v as l,C as m,P as n,S as o};
