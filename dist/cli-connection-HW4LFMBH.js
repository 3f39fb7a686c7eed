#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-3JVAJLEO.js";import"./cli-chunk-TWKW7L6O.js";import"./cli-chunk-7QXJHMYN.js";import"./cli-chunk-BKLY57QK.js";import"./cli-chunk-U5NYAKDO.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
