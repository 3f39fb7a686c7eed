#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{e as i,f as m,h as d}from"./cli-chunk-MJSOL4RW.js";import"./cli-chunk-HU7FI43C.js";var p="6.0.0";function n(e){e.hook.wrap("request",(c,r)=>{e.log.debug("request",r);let u=Date.now(),s=e.request.endpoint.parse(r),a=s.url.replace(r.baseUrl,"");return c(r).then(t=>{let o=t.headers["x-github-request-id"];return e.log.info(`${s.method} ${a} - ${t.status} with id ${o} in ${Date.now()-u}ms`),t}).catch(t=>{let o=t.response?.headers["x-github-request-id"]||"UNKNOWN";throw e.log.error(`${s.method} ${a} - ${t.status} with id ${o} in ${Date.now()-u}ms`),t})})}n.VERSION=p;var h="22.0.1";var R=i.plugin(n,d,m).defaults({userAgent:`octokit-rest.js/${h}`});export{R as Octokit};
