#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-NXRKLX6C.js";import"./cli-chunk-3YCCS6CJ.js";import"./cli-chunk-NXARADYW.js";import"./cli-chunk-5UYJYCGL.js";import"./cli-chunk-Q27EDLZK.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
