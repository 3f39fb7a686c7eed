#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-V5O3F2F5.js";import"./cli-chunk-TG45DNDE.js";import"./cli-chunk-OT2XSAOH.js";import"./cli-chunk-IHU4SPHR.js";import"./cli-chunk-YMJEBILE.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
