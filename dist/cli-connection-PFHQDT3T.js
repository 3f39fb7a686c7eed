#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-P7XABKUI.js";import"./cli-chunk-LKRVXXRU.js";import"./cli-chunk-DOF6TPND.js";import"./cli-chunk-EJVFDVU2.js";import"./cli-chunk-2P5BJM5E.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
