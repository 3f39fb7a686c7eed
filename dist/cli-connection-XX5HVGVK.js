#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-DL35MJZR.js";import"./cli-chunk-63OPOZ6T.js";import"./cli-chunk-TR362NAG.js";import"./cli-chunk-5ZETYJAO.js";import"./cli-chunk-WHW3GJ47.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
