#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{f as m,i as f,j as p}from"./cli-chunk-SJ6DAZRN.js";import{h as e}from"./cli-chunk-DVCAUUH5.js";import"./cli-chunk-SHAGA462.js";import"./cli-chunk-RC7IRM3O.js";import"./cli-chunk-HU7FI43C.js";var u=["lint","build","test"];function S(r,o){let s=r.map(t=>e(t,o(t)??"")),n=m(s,o).filter(({mayFail:t})=>!t);return[...new Set(n.flatMap(({steps:t})=>t.flatMap(a)))]}function a({run:r="",runs:o,mayFail:s,directory:n,inner:t}){if(o===!1||s)return[];let c=f(r).filter(({text:i})=>u.includes(p(i))),l=n?[`cd ${n}`]:[];return t?.flatMap(a)??c.map(({text:i,after:d})=>[...l,...d,i].join(" && "))}export{S as checkingCommands};
