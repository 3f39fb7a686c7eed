#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-LGF65HVV.js";import"./cli-chunk-GLFPR6ER.js";import"./cli-chunk-U3VSXWXH.js";import"./cli-chunk-CMEQFQNP.js";import"./cli-chunk-PQT5VFFY.js";import"./cli-chunk-CVWEEMDZ.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
