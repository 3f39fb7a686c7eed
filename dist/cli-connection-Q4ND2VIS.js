#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{j as a}from"./cli-chunk-2P5CEGUS.js";import"./cli-chunk-KI3XK4Y2.js";import"./cli-chunk-7IMI6BGQ.js";import"./cli-chunk-OQ2FHRGK.js";import"./cli-chunk-TCDHZBOZ.js";import"./cli-chunk-OVIW22UQ.js";export{a as connect};
