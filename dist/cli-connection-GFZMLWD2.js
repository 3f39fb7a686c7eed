#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-UB7PQIY5.js";import"./cli-chunk-MOTOUZP3.js";import"./cli-chunk-QKDO7IKE.js";import"./cli-chunk-RZDIA7RU.js";import"./cli-chunk-2P5BJM5E.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
