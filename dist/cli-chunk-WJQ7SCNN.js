#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{x as d}from"./cli-chunk-HWPN3Y2Y.js";import{e as o,g as a,j as c}from"./cli-chunk-T6KK3UCH.js";import{n as f,o as p,p as R}from"./cli-chunk-PELT3HBY.js";var x=t=>`ralph/${t}`;function w(...t){let i=e=>/^ralph\/(.+)/.exec(e)?.[1]??p(e.replace(/^Ralph /,""))?.key;return t.map(e=>i(e??"")).find(e=>e&&f.test(e))}var l=t=>`refs/ralph/${t}-receipts/`,g=({key:t,kind:i,id:e})=>`${l(t)}${i}-${e}`;async function k(t,i){let{rest:e,at:r}=t,n=()=>d(t,R(i.key,1)),s=await n();s&&(await e.git.createRef({...r,ref:g(i),sha:s}).catch(c(422)),await n()||await u(t,g(i)))}async function O({rest:t,at:i},e){return(await t.git.listMatchingRefs({...i,ref:e.slice(5)})).data.
map(({ref:r})=>r)}async function u({rest:t,at:i},e){await t.git.deleteRef({...i,ref:e.slice(5)}).catch(r=>{if(o(r)!==404&&!a(r,/does not exist/i))throw r})}export{x as a,w as b,l as c,g as d,k as e,O as f,u as g};
