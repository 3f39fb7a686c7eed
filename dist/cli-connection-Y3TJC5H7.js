#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-AQJPAYM2.js";import"./cli-chunk-TG45DNDE.js";import"./cli-chunk-JVXL7K5I.js";import"./cli-chunk-IHU4SPHR.js";import"./cli-chunk-YMJEBILE.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
