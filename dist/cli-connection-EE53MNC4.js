#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-G6LW3LYW.js";import"./cli-chunk-4XEVGLRW.js";import"./cli-chunk-PGESLYVK.js";import"./cli-chunk-A3H63JMP.js";import"./cli-chunk-PF3OSO5F.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
