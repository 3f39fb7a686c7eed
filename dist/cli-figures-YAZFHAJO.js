#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{d as S,e as z,i as D,l as B,m as G,n as d}from"./cli-chunk-KHKXMSMQ.js";import{c as q,j as W}from"./cli-chunk-ZELJ2SGH.js";import"./cli-chunk-C2XFZIFB.js";import"./cli-chunk-CLDA4NMI.js";import"./cli-chunk-NSBCIDJF.js";import"./cli-chunk-ACNURII4.js";import{D as _,F as I,K as Y,a as L,b as F,c as P,h as v}from"./cli-chunk-3SJJNXYP.js";import"./cli-chunk-OVIW22UQ.js";import{writeFile as ye}from"node:fs/promises";var oe=new Set(["question","plan","flags","budget"]),H=["blocked","waiting","ready","running","merged","stopped"],R=e=>Math.round(e*1e6)/1e6,M=e=>R(e.reduce((t,n)=>t+n,0));function T(e){let t=new Map;for(let[n,r]of e)t.set(n,R((t.get(n)??0)+r));return[...t]}function J(e,t){let n=o=>e.filter(m=>m.status===o),r=[...n("merged"),...n("ready")],a=r.length+n("blocked").length,i=M(e.map(o=>o.costUsd)),c=e.flatMap(({spentByDay:o})=>Object.entries(o)).filter(([o])=>se(o)),s=e.flatMap(({spentByModel:o})=>Object.
entries(o)),l=o=>o.needsPerson?H.indexOf(o.status):H.length;return{tasks:e.map(o=>ie(o,t)).sort((o,m)=>l(o)-l(m)||m.updatedAt.localeCompare(o.updatedAt)),counts:Object.fromEntries(Y.options.map(o=>[o,n(o).length])),successRate:a>0?r.length/a:null,attempts:Object.fromEntries(T(r.map(({attempt:o})=>[String(o),1]))),iterations:M(e.map(o=>o.iteration)),costUsd:i,costPerSuccessUsd:r.length>0?R(i/r.length):null,unpriced:M(e.map(o=>o.unpriced)),notional:e.some(o=>o.notional),spendByDay:Object.fromEntries(
T(c).sort(([o],[m])=>o.localeCompare(m))),spendByModel:Object.fromEntries(T(s.map(([o,m])=>[o||"default",m])).sort((o,m)=>m[1]-o[1]))}}var se=e=>/^\d{4}-\d\d-\d\d$/.test(e)&&!Number.isNaN(Date.parse(e));function ie(e,t){let{task:n,title:r,status:a,reason:i,attempt:c,maxAttempts:s,iteration:l,costUsd:o,unpriced:m,proposal:g,hold:y}=e,ae=a==="waiting"&&(!y||oe.has(y.kind));return{key:n.key,title:r,status:a,reason:i,url:g?`${t}/pull/${g.number}`:`${t}/issues/${encodeURIComponent(n.key)}`,pullRequest:g?.
number,needsPerson:a==="blocked"||a==="ready"||ae,attempt:c,maxAttempts:s,iteration:l,costUsd:o,unpriced:m,updatedAt:new Date(e.updatedAt).toJSON()??""}}var de=new Intl.NumberFormat("en-US",{style:"currency",currency:"USD"}),p=e=>e>0&&e<.005?"<$0.01":de.format(e),k=e=>e===null?"\u2013":`${Math.round(e*100)}%`,$=(e,t)=>`${e.toLocaleString("en-US")} ${t}${e===1?"":"s"}`;function f({costUsd:e,unpriced:t}){return t===0?p(e):e>0?`${p(e)}+`:"unknown"}var u=(e,t)=>P(F(L(e.slice(0,t*4))).replace(/\s+/g," ").trim(),t);function x({unpriced:e,notional:t}){return[...e>0?[`The cost of ${$(e,"iteration")} is unknown, and is not counted.`]:[],...t?["A subscrip\
tion paid for some of it: those dollars are what the tokens would have cost."]:[]]}var A=30,j=8,le=["merged","ready","running","waiting","blocked","stopped"],me=new Intl.DateTimeFormat("en-GB",{day:"numeric",month:"short",timeZone:"UTC"}),V=(e,t)=>`${(t>0?Math.max(0,e/t)*100:0).toFixed(2)}%`,O=e=>d`<p class="nothing">${e}</p>`;function pe(e){let t=10**Math.floor(Math.log10(e));return([1,1.2,1.6,2,3,4,6,8].find(n=>n*t>=e)??10)*t}function X(e){let t=Object.entries(e).findLast(([,c])=>c>0)?.[0];if(!t)return O("No known spend yet.");let n=Array.from({length:A},(c,s)=>{let l=Date.parse(
t)-(A-1-s)*864e5;return{name:me.format(l),usd:e[_(l)]??0,ticked:(A-1-s)%7===0}}),r=pe(Math.max(.02,...n.map(({usd:c})=>c))),a=n.map(({name:c,usd:s,ticked:l})=>d`<li aria-label="${c}: ${p(s)}">
        <i style="height:${V(s,r)}"></i><b>${c} · ${p(s)}</b>${l&&d`<span>${c}</span>`}
      </li>`),i=[r,r/2,0].map(c=>d`<span>${p(c).replace(/\.00$/,"")}</span>`);return d`<div class="daily">
    <div class="scale" aria-hidden="true">${i}</div>
    <ol>
      ${a}
    </ol>
  </div>`}function Z(e){let t=le.filter(a=>e[a]>0);if(t.length===0)return O("No tasks yet.");let n=t.map(a=>d`<i class="${a}" style="flex:${e[a]}"></i>`),r=t.map(a=>d`<li class="${a}">${a}<b>${e[a]}</b></li>`);return d`<div class="stack" aria-hidden="true">${n}</div>
    <ul class="legend">
      ${r}
    </ul>`}function U(e,t,n){if(e.length===0)return O(n);let r=e.slice(j-1).reduce((s,[,l])=>s+l,0),a=e.length>j?[...e.slice(0,j-1),["others",r]]:e,i=a.reduce((s,[,l])=>s+l,0),c=a.map(([s,l])=>d`<li>
        <span>${u(s,60)}</span><b>${t(l)}</b><i style="--share:${V(l,i)}"></i>
      </li>`);return d`<ul class="bars">
    ${c}
  </ul>`}var K=`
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
`;function Q(e,t,n){let r=t.tasks.filter(i=>i.needsPerson),a=Object.entries(t.attempts).map(([i,c])=>[`Attempt ${i}`,c]);return d`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Ralph in ${e}</title>
        ${new G(`<style>${K}</style>`)}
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
          <dl class="figures">${ue(t,r.length)}</dl>
          ${r.length>0&&b("Needs a person",d`<ul class="needs">
                ${r.map(ge)}
              </ul>`)}
          ${b("Spend by day",X(t.spendByDay),"UTC")}
          <div class="three">
            ${b("Outcomes",Z(t.counts))}
            ${b("Successes by attempt",U(a,String,"No task has succeeded yet."))}
            ${b("Spend by model",U(Object.entries(t.spendByModel),p,"No known spend yet."))}
          </div>
          ${b("Tasks",fe(t.tasks))}
        </main>
        <footer>
          ${["Read from each task's ledger. Costs are as the agents reported them.",...x(t)].join(" ")}
        </footer>
      </body>
    </html>`.text}var b=(e,t,n)=>d`<section>
    <h2>${e}${n&&d` <small>${n}</small>`}</h2>
    ${t}
  </section>`;function ue(e,t){let{tasks:n,counts:r,unpriced:a,costPerSuccessUsd:i}=e,c=r.merged+r.ready,s=i===null?"\u2013":f({costUsd:i,unpriced:a});return[["Tasks",n.length.toLocaleString("en-US"),`${r.running} running, ${t} for a person`],["Success rate",k(e.successRate),`${c} ready or merged, ${r.blocked} blocked`],["Spend",f(e),`over ${$(e.iterations,"iteration")}`],["Cost of a success",s,"failures' spend included"]].map(([l,o,m])=>d`<div>
        <dt>${l}</dt>
        <dd class="value">${o}</dd>
        <dd>${m}</dd>
      </div>`)}var ee=({status:e})=>d`<span class="badge ${e}">${e}</span>`,te=({url:e,key:t,title:n})=>d`<a href="${e}" rel="noreferrer"><bdi>${u(n,256)}</bdi> <span>#${u(t,12)}</span></a>`;function ge(e){let t=u(e.reason,500).split("`").map((n,r)=>r%2?d`<code>${n}</code>`:n);return d`<li>
    ${ee(e)}
    <div>
      ${te(e)}
      <p>${t}</p>
    </div>
  </li>`}function fe(e){if(e.length===0)return d`<p class="nothing">Label an issue <code>ralph</code> to start one.</p>`;let t=e.toSorted((r,a)=>a.updatedAt.localeCompare(r.updatedAt)).map(r=>d`<tr>
          <td>${te(r)}</td>
          <td>${ee(r)}</td>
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
  </table>`}var he=14,be=24;function N(e){let t=(e[0]??[]).map((n,r)=>e.reduce((a,i)=>Math.max(a,i[r]?.length??0),0));return e.map(n=>`  ${n.map((r,a)=>r.padEnd(t[a]??0)).join("  ")}`.trimEnd())}var h=(e,t)=>t.length>0?[[e,...t].join(`
`)]:[];function w(e,t){let n=e.map(r=>[`#${u(r.key,12)}`,r.status,`attempt ${r.attempt}/${r.maxAttempts}`,f(r),u(r.title,72)]);return N(n).flatMap((r,a)=>{let i=e[a];return t&&i?[r,`      ${u(i.reason,300)}`,`      ${i.url}`]:[r]})}function C(e,t,n=10){if(t.length===0)return`Ralph has no tasks in ${e}. Label an issue \`ralph\` to start one.`;let r=t.filter(({status:s})=>s==="merged"||s==="stopped"),a=t.filter(({status:s,needsPerson:l})=>!l&&(s==="running"||s==="waiting")),i=r.length>n?[`  and ${r.
length-n} more`]:[],c=[...h("Needs a person",w(t.filter(s=>s.needsPerson),!0)),...h("Under way",w(a,!0)),...h("Finished",[...w(r.slice(0,n),!1),...i])];return v(c.join(`

`))}function E(e,t){let n=Math.max(...e.map(([,r])=>r),Number.MIN_VALUE);return N(e.map(([r,a])=>[u(r,40),t(a),"\u2588".repeat(Math.max(0,Math.ceil(a/n*be)))]))}function re(e,t){let{tasks:n,counts:r,unpriced:a,costPerSuccessUsd:i}=t;if(n.length===0)return C(e,n);let c=Object.entries(r).flatMap(([g,y])=>y>0?`${y} ${g}`:[]),s=r.merged+r.ready,l=i?`, ${f({costUsd:i,unpriced:a})} for each success`:"",o=N([["Tasks",`${n.length} (${c.join(", ")})`],["Success rate",`${k(t.successRate)} (${s} of ${s+r.blocked}\
 that ended ready, merged or blocked)`],["Spend",`${f(t)} over ${$(t.iterations,"iteration")}${l}`]]),m=[...h(`Ralph in ${e}`,[...o,...x(t).map(g=>`  ${g}`)]),...h("Needs a person",w(n.filter(g=>g.needsPerson),!0)),...h("Successes by attempt",E(Object.entries(t.attempts),String)),...h("Spend by day (UTC)",E(Object.entries(t.spendByDay).slice(-he),p)),...h("Spend by model",E(Object.entries(t.spendByModel),p))];return v(m.join(`

`))}async function He(e){let t=e.repo??await B(".",z());if(!t)throw new Error("Name the repository with --repo OWNER/NAME.");let{repo:n,figures:r}=await ne(t);e.html&&await ye(e.html,Q(n,r,Date.now())).catch(a=>{throw new Error(`Cannot write ${e.html} (${a.code}). Name a file in a folder that exists.`,{cause:a})}),e.json?S({repo:n,...r}):console.log(re(n,r)+(e.html?`

Wrote ${e.html}`:""))}async function Je(e,{json:t}){let{repo:n,figures:r}=await ne(e);t?S({repo:n,tasks:r.tasks}):console.log(C(n,r.tasks))}async function ne(e){let t=await D(),{full_name:n,html_url:r}=(await t.rest.repos.get({...e})).data;return{repo:n,figures:J(await q(W(t).repository(n)),r)}}export{He as showReport,Je as showTasks};
