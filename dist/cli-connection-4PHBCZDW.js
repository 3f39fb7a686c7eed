#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-ITXEDR7L.js";import"./cli-chunk-63OPOZ6T.js";import"./cli-chunk-Z7BYXFCN.js";import"./cli-chunk-CXVLMYNE.js";import"./cli-chunk-WHW3GJ47.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
