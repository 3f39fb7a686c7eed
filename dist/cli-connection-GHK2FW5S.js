#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-NOY3B5CF.js";import"./cli-chunk-E2WDIDAT.js";import"./cli-chunk-HBF7K47I.js";import"./cli-chunk-44BU4G4M.js";import"./cli-chunk-VPY3XARI.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
