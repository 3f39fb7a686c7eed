#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as a}from"./cli-chunk-NKFH4UQS.js";import"./cli-chunk-MBTNHQIR.js";import"./cli-chunk-ZHK2NWDO.js";import"./cli-chunk-7GQN77MG.js";import"./cli-chunk-WSRX4ZFQ.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
