#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-K563L3M4.js";import"./cli-chunk-5Y3G3HM5.js";import"./cli-chunk-6PBUJR5R.js";import"./cli-chunk-H6G7MHSL.js";import"./cli-chunk-ZN6BXPTY.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
