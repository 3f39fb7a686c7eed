#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{f as H,g as V,h as d}from"./cli-chunk-PZBLMLLL.js";import{a as S,d as B,h as Y}from"./cli-chunk-HK2CG57G.js";import{I as J,f as G}from"./cli-chunk-TKKIAIMW.js";import"./cli-chunk-HWPN3Y2Y.js";import{J as q}from"./cli-chunk-546DBJLK.js";import"./cli-chunk-T6KK3UCH.js";import"./cli-chunk-UTQOB446.js";import"./cli-chunk-DE5M5YFK.js";import"./cli-chunk-PELT3HBY.js";import"./cli-chunk-SHAGA462.js";import{a as P,c as D,d as z,i as v,l as _,n as I,t as W}from"./cli-chunk-P7KSVMWF.js";
import"./cli-chunk-RC7IRM3O.js";import"./cli-chunk-RX6KQNC5.js";import"./cli-chunk-HU7FI43C.js";import{writeFile as Se}from"node:fs/promises";var ce=new Set(["question","plan"]),X=["blocked","waiting","ready","running","merged","stopped"],O=e=>Math.round(e*1e6)/1e6,M=e=>O(e.reduce((t,n)=>t+n,0));function T(e){let t=new Map;for(let[n,r]of e)t.set(n,O((t.get(n)??0)+r));return[...t]}function Z(e,t){let n=a=>e.filter(m=>m.status===a),r=[...n("merged"),...n("ready")],o=r.length+n("blocked").length,s=M(e.map(a=>a.costUsd)),i=e.flatMap(({spentByDay:a})=>Object.entries(a)).filter(([a])=>me(a)),l=e.flatMap(({spentByModel:a})=>Object.entries(a)).
map(([a,m])=>[a||"default",m]),g=a=>a.needsPerson?X.indexOf(a.status):X.length,h=Object.fromEntries(W.options.map(a=>[a,n(a).length]));return{tasks:e.map(a=>pe(a,t)).sort((a,m)=>g(a)-g(m)||m.updatedAt.localeCompare(a.updatedAt)),counts:h,successRate:o>0?r.length/o:null,attempts:Object.fromEntries(T(r.map(a=>[String(le(a)),1]))),iterations:M(e.map(a=>a.iteration)),costUsd:s,costPerSuccessUsd:r.length>0?O(s/r.length):null,unpriced:M(e.map(a=>a.unpriced)),notional:e.some(a=>a.notional),spendByDay:Object.
fromEntries(T(i).sort(([a],[m])=>a.localeCompare(m))),spendByModel:Object.fromEntries(T(l).sort((a,m)=>m[1]-a[1]))}}var le=({attempt:e,items:t,earlierAttempts:n=0})=>n+Math.max(e,...t.map(r=>r.attempt)),me=e=>/^\d{4}-\d\d-\d\d$/.test(e)&&!Number.isNaN(Date.parse(e));function pe(e,t){let{task:n,title:r,status:o,reason:s,attempt:i,maxAttempts:c,iteration:l,costUsd:g,unpriced:h}=e,{pullRequest:a,holds:m}=q(e),k=o==="waiting"&&(!m.length||m.some(({kind:de})=>ce.has(de)));return{key:n.key,title:r,status:o,
reason:s,url:a?`${t}/pull/${a.number}`:`${t}/issues/${encodeURIComponent(n.key)}`,pullRequest:a?.number,needsPerson:o==="blocked"||o==="ready"||k,attempt:i,maxAttempts:c,iteration:l,costUsd:g,unpriced:h,updatedAt:new Date(e.updatedAt).toJSON()??""}}var ue=new Intl.NumberFormat("en-US",{style:"currency",currency:"USD"}),p=e=>e>0&&e<.005?"<$0.01":ue.format(e),w=e=>e===null?"\u2013":`${Math.round(e*100)}%`,$=(e,t)=>`${e.toLocaleString("en-US")} ${t}${e===1?"":"s"}`;function f({costUsd:e,unpriced:t}){return t===0?p(e):e>0?`${p(e)}+`:"unknown"}function u(e,t){let n=D(P(e.slice(0,t*4)));return z(n.replace(/\s+/g," ").trim(),t)}function x({unpriced:e,notional:t}){return[...e>0?[`The cost of ${$(e,"iteration")} is unknown, and is not counted.`]:[],
...t?["A subscription paid for some of it: those dollars are what the tokens would have cost."]:[]]}var R=30,j=8,fe=["merged","ready","running","waiting","blocked","stopped"],he=new Intl.DateTimeFormat("en-GB",{day:"numeric",month:"short",timeZone:"UTC"}),K=(e,t)=>`${(t>0?Math.max(0,e/t)*100:0).toFixed(2)}%`,A=e=>d`<p class="nothing">${e}</p>`;function be(e){let t=10**Math.floor(Math.log10(e));return([1,1.2,1.6,2,3,4,6,8].find(n=>n*t>=e)??10)*t}function Q(e){let t=Object.entries(e).findLast(([,i])=>i>0)?.[0];if(!t)return A("No known spend yet.");let n=Array.from({length:R},(i,c)=>{let l=Date.parse(
t)-(R-1-c)*864e5;return{name:he.format(l),usd:e[_(l)]??0,ticked:(R-1-c)%7===0}}),r=be(Math.max(.02,...n.map(({usd:i})=>i))),o=n.map(({name:i,usd:c,ticked:l})=>d`<li aria-label="${i}: ${p(c)}">
        <i style="height:${K(c,r)}"></i><b>${i} · ${p(c)}</b>${l&&d`<span>${i}</span>`}
      </li>`),s=[r,r/2,0].map(i=>d`<span>${p(i).replace(/\.00$/,"")}</span>`);return d`<div class="daily">
    <div class="scale" aria-hidden="true">${s}</div>
    <ol>
      ${o}
    </ol>
  </div>`}function ee(e){let t=fe.filter(o=>e[o]>0);if(t.length===0)return A("No tasks yet.");let n=t.map(o=>d`<i class="${o}" style="flex:${e[o]}"></i>`),r=t.map(o=>d`<li class="${o}">${o}<b>${e[o]}</b></li>`);return d`<div class="stack" aria-hidden="true">${n}</div>
    <ul class="legend">
      ${r}
    </ul>`}function E(e,t,n){if(e.length===0)return A(n);let r=e.slice(j-1).reduce((c,[,l])=>c+l,0),o=e.length>j?[...e.slice(0,j-1),["others",r]]:e,s=o.reduce((c,[,l])=>c+l,0),i=o.map(([c,l])=>d`<li>
        <span>${u(c,60)}</span><b>${t(l)}</b><i style="--share:${K(l,s)}"></i>
      </li>`);return d`<ul class="bars">
    ${i}
  </ul>`}var te=`
:root {
  color-scheme: light dark;
  --page: #f6f6f3; --card: #fff; --line: #e5e4df; --ink: #1d1f24; --soft: #636873; --accent: #4a5bdc;
  --merged: #7447d1; --ready: #177a47; --running: #1667c5; --waiting: #925d00; --blocked: #c3303a; --stopped: #636873;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101216; --card: #191c22; --line: #2a2e37; --ink: #e9ebef; --soft: #9aa1ad; --accent: #8593ff;
    --merged: #b394ff; --ready: #52cc8a; --running: #66b0ff; --waiting: #e8b44c; --blocked: #ff8388; --stopped: #9aa1ad;
  }
}
.merged { --tone: var(--merged) } .ready { --tone: var(--ready) } .running { --tone: var(--running) }
.waiting { --tone: var(--waiting) } .blocked { --tone: var(--blocked) } .stopped { --tone: var(--stopped) }

* { box-sizing: border-box; margin: 0; padding: 0 }
body {
  max-width: 70rem; margin: auto; padding: 3rem 1.5rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere;
}
ul, ol { list-style: none }
a { color: inherit; font-weight: 500; text-decoration: none }
a:hover bdi { color: var(--accent); text-decoration: underline }
a span, small, dt, dd, th, footer, header p, .nothing, .needs p { color: var(--soft); font-weight: 400 }
a span { white-space: nowrap }
code { padding: .1em .35em; border-radius: 4px; background: var(--page); color: var(--ink); font: .9em ui-monospace, monospace }

header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: end; justify-content: space-between; margin-bottom: 1.75rem }
header .brand { color: var(--accent); font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
h1 { font-size: 2rem; font-weight: 650; letter-spacing: -.025em; line-height: 1.2 }
h2 { margin-bottom: 1rem; font-size: 1rem; font-weight: 600 }
footer { margin-top: 1.5rem; font-size: .85rem }
main, .figures, .three { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr) }
.figures { grid-template-columns: repeat(4, minmax(0, 1fr)) }
.three { grid-template-columns: repeat(3, minmax(0, 1fr)) }
section, .figures div { padding: 1.25rem 1.5rem; border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
.figures { font-size: .85rem }
.figures .value { color: var(--ink); font-size: 2rem; font-weight: 650; letter-spacing: -.03em }

.badge {
  display: inline-block; padding: .1rem .6rem; border-radius: 1rem; font-size: .8rem; font-weight: 550; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, transparent);
}
.needs li { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); place-items: baseline start; padding: .75rem 0; border-top: 1px solid var(--line) }
.needs li:last-child { padding-bottom: 0 }
.needs p { font-size: .9rem }

.daily { display: flex; gap: .75rem; height: 11rem; margin: 1.5rem 0 1.75rem; color: var(--soft); font-size: .75rem; white-space: nowrap }
.scale { display: flex; flex-direction: column; justify-content: space-between; margin: -.75em 0; text-align: right }
.daily ol {
  display: flex; flex: 1; border-bottom: 1px solid var(--line);
  background: linear-gradient(var(--line) 1px, transparent 1px) 0 0 / 100% 50%;
}
.daily li { position: relative; display: flex; flex: 1; align-items: end; justify-content: center }
.daily i { width: 70%; border-radius: 4px 4px 0 0; background: var(--accent) }
.daily li span { position: absolute; top: calc(100% + .4rem) }
.daily b { display: none; position: absolute; bottom: calc(100% + .25rem); padding: .1rem .5rem; border-radius: 6px; background: var(--ink); color: var(--card); font-weight: 500 }
.daily li:nth-last-child(-n + 3) b, .daily li:last-child span { right: 0 }
.daily li:hover { background: color-mix(in srgb, var(--accent) 10%, transparent) }
.daily li:hover b { display: block }

.stack { display: flex; gap: 2px; height: .75rem; margin-bottom: 1rem; overflow: hidden; border-radius: 1rem }
.stack i, .legend li::before { background: var(--tone) }
.legend li { display: flex; gap: .6rem; align-items: center; padding: .15rem 0; text-transform: capitalize }
.legend li::before { content: ""; width: .6rem; height: .6rem; border-radius: 50% }
.legend, .bars, table { font-size: .9rem }
.legend b, .bars b { margin-left: auto; font-weight: 600; font-variant-numeric: tabular-nums }
.bars li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: .3rem 1rem }
.bars li + li { margin-top: .9rem }
.bars i { grid-column: 1 / -1; height: .4rem; border-radius: 1rem; background: var(--line) }
.bars i::before { content: ""; display: block; width: var(--share); height: 100%; border-radius: inherit; background: var(--accent) }

table { width: 100%; border-collapse: collapse }
th { font-size: .8rem }
th, td { padding: .55rem 0 .55rem 1.5rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
td { border-top: 1px solid var(--line) }
tr > :nth-child(-n + 2) { text-align: left }
tr > :first-child { width: 100%; padding-left: 0; white-space: normal; font-variant-numeric: normal }
td:last-child { color: var(--soft) }

@media (max-width: 50rem) {
  body { padding: 1.5rem 1rem }
  section, .figures div { padding: 1rem }
  .figures { grid-template-columns: repeat(2, minmax(0, 1fr)) }
  .figures .value, h1 { font-size: 1.5rem }
  .three { grid-template-columns: minmax(0, 1fr) }
  th, td { padding-left: .75rem }
  tr > :is(:nth-child(3), :nth-child(4), :nth-child(6)) { display: none }
}
@media print { * { print-color-adjust: exact } .three, tr { break-inside: avoid } }
`;function re(e,t,n){let r=t.tasks.filter(s=>s.needsPerson),o=Object.entries(t.attempts).map(([s,i])=>[`Attempt ${s}`,i]);return d`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Ralph in ${e}</title>
        ${new V(`<style>${te}</style>`)}
      </head>
      <body>
        <header>
          <div>
            <p class="brand">Ralph report</p>
            <h1>${e}</h1>
          </div>
          <p>${I(n)}</p>
        </header>
        <main>
          <dl class="figures">${ye(t,r.length)}</dl>
          ${r.length>0&&y("Needs a person",$e(r))}
          ${y("Spend by day",Q(t.spendByDay),"UTC")}
          <div class="three">
            ${y("Outcomes",ee(t.counts))}
            ${y("Successes by attempt",E(o,String,"No task has succeeded yet."))}
            ${y("Spend by model",E(Object.entries(t.spendByModel),p,"No known spend yet."))}
          </div>
          ${y("Tasks",we(t.tasks))}
        </main>
        <footer>
          ${["Read from each task's ledger. Costs are as the agents reported them.",...x(t)].join(" ")}
        </footer>
      </body>
    </html>`.text}var y=(e,t,n)=>d`<section>
    <h2>${e}${n&&d` <small>${n}</small>`}</h2>
    ${t}
  </section>`;function ye(e,t){let{tasks:n,counts:r,unpriced:o,costPerSuccessUsd:s}=e,i=r.merged+r.ready,c=s===null?"\u2013":f({costUsd:s,unpriced:o});return[["Tasks",n.length.toLocaleString("en-US"),`${r.running} running, ${t} for a person`],["Success rate",w(e.successRate),`${i} ready or merged, ${r.blocked} blocked`],["Spend",f(e),`over ${$(e.iterations,"iteration")}`],["Cost of a success",c,"failures' spend included"]].map(([l,g,h])=>d`<div>
        <dt>${l}</dt>
        <dd class="value">${g}</dd>
        <dd>${h}</dd>
      </div>`)}var ne=({status:e})=>d`<span class="badge ${e}">${e}</span>`,oe=({url:e,key:t,title:n})=>d`<a href="${e}" rel="noreferrer"><bdi>${u(n,256)}</bdi> <span>#${u(t,12)}</span></a>`,$e=e=>d`<ul class="needs">
    ${e.map(ke)}
  </ul>`;function ke(e){let t=u(e.reason,500).split("`").map((n,r)=>r%2?d`<code>${n}</code>`:n);return d`<li>
    ${ne(e)}
    <div>
      ${oe(e)}
      <p>${t}</p>
    </div>
  </li>`}function we(e){if(e.length===0)return d`<p class="nothing">Label an issue <code>ralph</code> to start one.</p>`;let t=e.toSorted((r,o)=>o.updatedAt.localeCompare(r.updatedAt)).map(r=>d`<tr>
          <td>${oe(r)}</td>
          <td>${ne(r)}</td>
          <td>${r.attempt} of ${r.maxAttempts}</td>
          <td>${r.iteration}</td>
          <td>${f(r)}</td>
          <td>${r.updatedAt.slice(0,10)}</td>
        </tr>`),n=["Task","State","Attempt","Iterations","Cost","Updated"].map(r=>d`<th scope="col">${r}</th>`);return d`<table>
    <thead>
      <tr>
        ${n}
      </tr>
    </thead>
    <tbody>
      ${t}
    </tbody>
  </table>`}var xe=14,N=10,ve=24;function U(e){let t=(e[0]??[]).map((n,r)=>e.reduce((o,s)=>Math.max(o,s[r]?.length??0),0));return e.map(n=>`  ${n.map((r,o)=>r.padEnd(t[o]??0)).join("  ")}`.trimEnd())}var b=(e,t)=>t.length>0?[[e,...t].join(`
`)]:[];function L(e,t){let n=e.map(r=>[`#${u(r.key,12)}`,r.status,`attempt ${r.attempt}/${r.maxAttempts}`,f(r),u(r.title,72)]);return U(n).flatMap((r,o)=>{let s=e[o];return t&&s?[r,`      ${u(s.reason,300)}`,`      ${s.url}`]:[r]})}function ae(e){let t=e.filter(n=>n.needsPerson);return b("Needs a person",L(t,!0))}function F(e,t){if(t.length===0)return`Ralph has no tasks in ${e}. Label an issue \`ralph\` to start one.`;let n=t.filter(({status:i})=>i==="merged"||i==="stopped"),r=t.filter(i=>!i.needsPerson&&
["running","waiting"].includes(i.status)),o=n.length>N?[`  and ${n.length-N} more`]:[],s=[...ae(t),...b("Under way",L(r,!0)),...b("Finished",[...L(n.slice(0,N),!1),...o])];return v(s.join(`

`))}function C(e,t){let n=Math.max(...e.map(([,o])=>o),Number.MIN_VALUE),r=o=>"\u2588".repeat(Math.max(0,Math.ceil(o/n*ve)));return U(e.map(([o,s])=>[u(o,40),t(s),r(s)]))}function se(e,t){let{tasks:n,counts:r,unpriced:o,costPerSuccessUsd:s}=t;if(n.length===0)return F(e,n);let i=Object.entries(r).flatMap(([m,k])=>k>0?`${k} ${m}`:[]),c=r.merged+r.ready,l=s?`, ${f({costUsd:s,unpriced:o})} for each success`:"",g=`${c+r.blocked} that ended ready, merged or blocked`,h=U([["Tasks",`${n.length} (${i.join(
", ")})`],["Success rate",`${w(t.successRate)} (${c} of ${g})`],["Spend",`${f(t)} over ${$(t.iterations,"iteration")}${l}`]]),a=[...b(`Ralph in ${e}`,[...h,...x(t).map(m=>`  ${m}`)]),...ae(n),...b("Successes by attempt",C(Object.entries(t.attempts),String)),...b("Spend by day (UTC)",C(Object.entries(t.spendByDay).slice(-xe),p)),...b("Spend by model",C(Object.entries(t.spendByModel),p))];return v(a.join(`

`))}async function et(e){let t=e.repo??await H(".",B());if(!t)throw new Error("Name the repository with --repo OWNER/NAME.");let{repo:n,figures:r}=await ie(t);e.html&&await Se(e.html,re(n,r,Date.now())).catch(o=>{throw new Error(`Cannot write ${e.html} (${o.code}). Name a file in a folder that exists.`,{cause:o})}),e.json?S({repo:n,...r}):console.log(se(n,r)+(e.html?`

Wrote ${e.html}`:""))}async function tt(e,{json:t}){let{repo:n,figures:r}=await ie(e);t?S({repo:n,tasks:r.tasks}):console.log(F(n,r.tasks))}async function ie(e){let t=await Y(),{full_name:n,html_url:r}=(await t.rest.repos.get({...e})).data;return{repo:n,figures:Z(await G(J(t).repository(n)),r)}}export{et as showReport,tt as showTasks};
