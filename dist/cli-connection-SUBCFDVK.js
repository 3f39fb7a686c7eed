#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-7DN6KDJA.js";import"./cli-chunk-JIDLCKHZ.js";import"./cli-chunk-LS3NOZH2.js";import"./cli-chunk-ZYOCK7CT.js";import"./cli-chunk-PF3OSO5F.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
