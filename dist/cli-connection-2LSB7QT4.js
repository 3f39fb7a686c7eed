#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{l as a}from"./cli-chunk-NNBUSJY2.js";import"./cli-chunk-KJXA7O3H.js";import"./cli-chunk-6C56IWX6.js";import"./cli-chunk-QTYKV4E3.js";import"./cli-chunk-OS73ABI5.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
