#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
function d(t){let n=e=>`\\u${e.charCodeAt(0).toString(16).padStart(4,"0")}`;console.log(JSON.stringify(t).replace(/#(?=(?:vso)?\[)|[\x7f-\x9f]/g,n))}var s="https://api.github.com",c="Set GITHUB_TOKEN, or run `gh auth login`.",l="Give --repo OWNER/NAME, and for Enterprise Server set GITHUB_API_URL.",r=()=>{},a=()=>(process.env.GITHUB_API_URL||s).replace(/\/$/,"");function u(t){let n=new URL(t);return`${n.protocol}//${n.pathname.endsWith("/api/v3")?n.host:n.host.replace(/^api\./,"")}`}async function p(t){if(process.env.GITHUB_TOKEN)return process.env.GITHUB_TOKEN.trim();let n=["auth","token","--hostname",new URL(u(t)).host],{execa:e}=await import("./cli-execa-NBTVUPUB.js"),
{failed:o,stdout:i}=await e("gh",n,{reject:!1,timeout:1e4,stdin:"ignore"});return o?void 0:i.trim()||void 0}async function f(t,n){let{Octokit:e}=await import("./cli-dist-src-367EQCSF.js"),o=new e({auth:n,baseUrl:t,log:{debug:r,info:r,warn:r,error:r}});return o.hook.before("request",({headers:i})=>{i["x-github-api-version"]="2022-11-28"}),o}async function g(t=a()){if(!URL.canParse(t))throw new Error(`GITHUB_API_URL must be an address such as ${s}.`);let n=await p(t);return n?f(t,n):void 0}async function m(){
let t=await g();if(!t)throw new Error(`There is no GitHub token. ${c}`);return t}export{d as a,c as b,l as c,a as d,u as e,f,g,m as h};
