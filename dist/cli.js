#!/usr/bin/env node
// deno-fmt-ignore-file
// deno-lint-ignore-file
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// @ts-nocheck
/* eslint-disable */
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{a as La,b as Fa,c as Na,d as Ma,e as _,f as T,g as I,h as jt,i as Wt,j as de,k as Do,l as ue,m as Kt,n as jo,o as ja,p as fr,q as Wa,r as Wo,s as dr,t as Ga,u as Yt,v as Ua,w as Go,x as Je,y as Ha}from"./cli-chunk-XSJ3F5BU.js";import{a as w,b as L,c as F,d as mt,e as qt,f as pt,g as Zi,h as ta,i as xt,j as ar,k as ea,l as oa,m as wt,n as ba,o as Fo,p as Sa,q as Be,r as $a,s as Oa,t as Ea,u as xa,w as Ia,x as Aa,y as Pa,z as Ca}from"./cli-chunk-N7CQ55ZY.js";import{a as lt,b as rt,c as va,
d as X,e as et,g as Lo,h as pr,i as He,j as Ta,k as lr,l as Mt,m as Ra,n as No,o as _a}from"./cli-chunk-SYV7BDPS.js";import{a as vt,b as Fs,c as Bt,d as St,e as lo,f as Me,h as Uo}from"./cli-chunk-PZBLMLLL.js";import{A as Po,B as ga,C as wa,E as mr,F as ya,K as ka,a as Gs,b as co,c as mo,d as Us,e as na,f as ra,h as sa,i as ia,j as cr,k as aa,l as Ao,m as ca,n as ma,o as pa,p as la,w as fa,x as da,y as ua,z as ha}from"./cli-chunk-Q6PCSBGD.js";import{d as te,g as js,i as Ws,r as Co}from"./cli-chunk-USEDVPAV.js";
import{a as Jn,b as Eo,c as xo,d as nr,e as Nt,f as gt,g as D,h as je,i as Et,j as Y,k as Mi,l as Di}from"./cli-chunk-DCMWUEJ2.js";import{a as K,b as po,c as Ne,d as dt,e as Vs,f as se,g as Jt,h as Qs}from"./cli-chunk-HK2CG57G.js";import{f as So,l as $o,p as Ii,t as Ai,u as Pi}from"./cli-chunk-MWZZFQWR.js";import{D as Si,F as $i,G as Oi,H as Ei,I as xi,J as tr,e as ki,g as bi,i as Qn,j as vi,k as Zn,m as Lt,n as vo,p as zt,w as ut,x as Ot,y as Ti,z as To}from"./cli-chunk-4PWTGGR4.js";import{
J as Vn,a as k,c as Zs,n as ti,z as yi}from"./cli-chunk-7A3ZHNO3.js";import{a as rr,b as ji,d as Gi,e as Ro,f as We,g as j,h as _o,i as Ui,j as Hi,k as Bi,l as Ji,n as zi,o as Ge,p as sr,q as qi,r as ir,s as Ki,t as Yi,u as Ue,v as Xi,w as Io,x as Vi,y as Qi}from"./cli-chunk-PUMNSDYZ.js";import{e as Wi}from"./cli-chunk-3UKR6WJS.js";import{a as Ys,c as ne,d as y,e as Xs,f as H,g as G,h as re}from"./cli-chunk-UTQOB446.js";import{a as Ns,c as Ms}from"./cli-chunk-DE5M5YFK.js";import{c as Ks,
e as tt,f as Ft,g as le,h as ht,i as Oo,j as at,k as ct,l as fe,m as er,n as Ci,o as or,p as Li,q as Fi,r as Ni}from"./cli-chunk-JH25YAWN.js";import{h as Ri,l as _i}from"./cli-chunk-6YSFQWVI.js";import{f as Hs,g as ee,h as oe,i as Bs,j as Js,l as zs}from"./cli-chunk-FJZUVKF5.js";import{a as uo,k as hi,l as gi,r as U,s as Xn,u as yo,v as bo}from"./cli-chunk-YY7XOFG3.js";import{m as wi,n as ko,o as pe}from"./cli-chunk-SHAGA462.js";import{C as ni,G as si,H as ii,I as De,J as ai,N as ce,O as ci,
P as mi,Q as pi,R as li,S as me,T as it,a as Ds,d as nt,g as ao,i as q,j as qs,k as Tt,r as Yn,u as ho,v as go,w as $t}from"./cli-chunk-V46AMMDN.js";import{i as x,k as zn,l as fo,n as qn,r as ie,s as ae,w as ei,x as Kn,y as oi}from"./cli-chunk-RC7IRM3O.js";import{a as Da}from"./cli-chunk-NJBYJSXF.js";import{a as O,b as Mo,c as Dt,d as yt}from"./cli-chunk-DDPJXCMY.js";import{a as jl}from"./cli-chunk-WSHII466.js";import{c as C,d as ri,e as fi,f as di,h as ui,i as wo}from"./cli-chunk-RX6KQNC5.js";
import{d as Dl}from"./cli-chunk-HU7FI43C.js";import{createReadStream as Wl}from"node:fs";import{TextDecoder as Ba}from"node:util";var Gl={ENOENT:"there is no such file. Save a log with `gh run view --log-failed > ci.log`",EISDIR:"it is a folder. Name one log file in it",EACCES:"you have no permission to read it"};function Ja(t){t.command("digest").description("show what an agent would be told about a failed CI log").argument("<log>","a log file, or - for standard input").option("--json","print the kind, the text and the fingerprint as JSON").action(async(e,o)=>{let n=e==="-"?process.stdin:Wl(e),r=await Ul(n).catch(c=>{throw new Error(
`Cannot read ${e}: ${Gl[c.code??""]??c.message}.`,{cause:c})}),{kind:s,text:i,fingerprint:a}=Ws([{name:"CI",cancelled:!1,findings:r}]);o.json?K({kind:s,text:i,fingerprint:a}):console.log(`${q(i)}

Kind: ${s}
Fingerprint: ${a}`)})}async function Ul(t){let e=js(),o;for await(let n of t)o??=Hl(n),e.write(o.decode(n,{stream:!0}));return e.write(o?.decode()??""),e.end()}function Hl(t){let e=t.toString("hex",0,4);if(/^(?:1f8b|504b0304)/.test(e))throw new Error("it is an archive. Unpack it and name one log file");return/^(?:fffe|..00..00)/.test(e)?new Ba("utf-16le"):new Ba(/^(?:feff|00..00)/.test(e)?"utf-16be":"utf-8")}function Bl(t){let e=qs(t);if(!(e>=1e3&&e<=50*6e4))throw new vt("Give a duration from 1s to 50m.");return e}function za(t){t.command("doctor").description("check the settings, the workflows, CI, secrets and permissions").option("--repo <owner/name>","the repository on GitHub (default: origin)",St).option("--live","try what Ralph assumes on GitHub itself, on a scratch branch and with no model").option("-y, --yes","with --live: do not ask first").option("--timeout <duration>","with --live: the lim\
it of each wait, such as 90s or 45m",Bl).option("--strict","exit with 1 on warnings too").option("--json","print the findings as JSON").action(async e=>{if(e.live)return Jl(e);let o=await zl(await lo(),e.repo),n=!o.some(({level:r})=>r==="error"||e.strict&&r==="warning");e.json?K({ok:n,findings:o}):console.log(q([...o.map(ql),Kl(o)].join(`

`))),n||(process.exitCode=1)})}async function Jl(t){let e=t.repo??await Me(".",dt());if(!e)throw new Error(`The remote \`origin\` names no repository on GitHub. ${Ne}`);await(await import("./cli-doctor-live-KA64YKBC.js")).liveDoctor(e,await qa(),t)}async function zl(t,e){let{diagnose:o}=await import("./cli-diagnose-YMDCG4ZZ.js"),n=e??await Me(t,dt()),r=n&&await Jt();return r?o(t,{remote:{github:r,at:n},credentials:await qa()}):[...await o(t),Ks("offline","Only local files were checked: not secrets, p\
ermissions or branch rules.",n?po:Ne)]}async function qa(){let{APP_ID:t,PRIVATE_KEY:e,PRIVATE_KEY_PATH:o,RALPH_TOKEN:n}=process.env,s=t&&(e||o)&&await Gs({id:Number(t)||t,privateKey:Us(process.env)});return{app:s?await se(dt(),s.token):void 0,token:n?await se(dt(),n):void 0,needs:{permissions:co,events:mo}}}var ql=({level:t,text:e,fix:o})=>`${t.padEnd(9)}${e}${o?`
${" ".repeat(9)}Fix: ${o}`:""}`;function Kl(t){let e=["error","warning"].flatMap(o=>{let n=t.filter(r=>r.level===o).length;return n>0?ee(n,o):[]});return e.length>0?`${e.join(" and ")}.`:"No problems found."}function Ho(t){let{message:e=String(t),status:o,request:n,response:r}=t??{};if(!n?.url)return q(e);let{origin:s,pathname:i}=new URL(n.url);return r?o===401?"GitHub refused the token. Set GITHUB_TOKEN to a valid one, or run `gh auth login`.":o===404?`GitHub has no ${i}. Check the name, and that the token may see the repository.`:o===429||/rate limit/i.test(e)?"GitHub's rate limit is used up. Try again later.":q(`GitHub answered ${o} for ${i}: ${e.split(`
`)[0]?.slice(0,300)}`):`${s} cannot be reached (${e}). Check the network and GITHUB_API_URL.`}var ur=1,hr=Kn(["commit","push","pr","pr-merge"]),Rt=({git:t})=>t==="pr"||t==="pr-merge",_t=({tasks:t,iterations:e})=>t!==void 0&&e==="infinite",gr=ae({agent:x(),agentCommand:x(),preset:uo,model:x(),verify:ie(x()),proof:x(),tasks:x(),plan:qn(),mode:ho,iterations:go,git:hr,keepContext:qn(),maxAttempts:fo(),maxIterations:fo(),maxParallel:fo(),budget:zn(),review:Kn(["each","end","never"]),also:ie(x())}).partial(),Ka=ae({version:oi(ur),key:x(),hash:x().optional(),choices:gr,branches:ae({base:x(),proposed:x()}).
optional(),messages:ie(ae({id:x(),text:x(),at:zn()})).default([]),feedback:ie(x()).default([]),notes:ie(x()).default([]),pushed:x().optional(),filed:ae({repo:x(),marker:x()}).optional()}),Bo=(t,e)=>Ka.parse({version:ur,key:t,choices:e}),wr=t=>new k(`${t} is damaged. Your commits are safe. Start the task afresh with \`ralph init --force\`.`);function ze(t){let e=w(t.input);if(e===void 0)return;let o=ri("task",Ka,ur,e);if(!o)throw wr(t.input);return o}var A=(t,e)=>F(t.input,JSON.stringify(e));function kt(t,e){
t.messages.push({id:`m${t.messages.length+1}`,text:e,at:Date.now()})}var Xl=new Map([["inf","infinite"],["-1","infinite"],["comp","until-complete"],["0","until-complete"]]);function kr(t){let e=t.trim().toLowerCase(),o=go.safeParse(Xl.get(e)??(/^\d+$/.test(e)?Number(e):e)).data;if(o)return o;throw new vt("Give a number up to 100000, infinite (inf, -1) or until-complete (comp, 0).")}var yr=t=>e=>{if(/^\d+$/.test(e)&&Number(e)>=1&&Number(e)<=t)return Number(e);throw new vt(`Give a whole number from 1 to ${t}.`)};function Vl(t){let e=/^\$?(\d+|\d*\.\d+)$/.test(t)?Number(
t.replace("$","")):0;if(e>0&&e<=Xn)return e;throw new vt(`Give an amount of dollars above 0 and up to ${Xn}, such as 5 or 0.50.`)}function It(t){if(t.trim())return t;throw new vt("It must not be empty.")}var Ya=(t,e=[])=>[...e,It(t)],qe=(t,e,o)=>new Bt(t,e).choices(o),Jo=t=>t.addOption(qe("--agent <name>","the coding agent",[...me.options,"mixed"]).conflicts("agentCommand")).option("--agent-command <command>","a shell command to use as the agent",It).addOption(qe("--preset <name>","which models \
play which role",uo.options)).option("--model <name>","the builder's one model",It).option("--verify <command>","a command that must pass; repeat for more",Ya).option("--proof <command>","a test command to run with and without the change",It).option("--tasks <file>","a task list or spec folder to work through",It).option("--plan","plan first, and wait for your go-ahead").addOption(qe("--mode <mode>","write code, or only specs and tasks",ho.options)).option("--iterations <count>","a number, infin\
ite or until-complete (the default)",kr).addOption(qe("--git <workflow>","what becomes of the commits",hr.options)).option("--keep-context","resume the agent's conversation in each iteration").option("--no-keep-context","start each iteration afresh (the default)").option("--directions <text>","words for the next iteration",It).option("--max-attempts <count>","rejections that block an item",yr(100)).option("--max-iterations <count>","iterations that block the task",yr(1e5)).option("--max-parallel\
 <count>","items to work on at once",yr(5)).option("--budget <dollars>","the most that the task may cost",Vl).addOption(qe("--review <when>","when a reviewer reads the work",["each","end","never"])).option("--also <folder>","another repository that a plan may span; repeat for more",Ya).option("--json","print the outcome as JSON, and progress on standard error");import{copyFileSync as Ql,existsSync as br,mkdirSync as Za,renameSync as tc,writeFileSync as Xa}from"node:fs";import{basename as Va,join as At}from"node:path";var vr=".wiggum/ralph";function he(t){let e=(...o)=>At(t,...o);return{path:e(),task:e("task.md"),progress:e("progress.md"),feedback:e("feedback.md"),iteration:e("iteration.txt"),status:e("status.txt"),linked:e("linked"),logs:e("logs"),history:e("history"),state:e("state"),input:e("state","job.json"),record:e("state","record.json"),runs:e("state","runs"),verdict:e("state","verdict.json"),installedFor:e("state","installed-for.txt"),conversations:e("state","conversations.json")}}var Gt=["main","res\
earch","backlog"],B=(t,e="main")=>he(At(t,vr,e==="main"?"":e)),Qa=t=>[t.task,t.progress,t.feedback,t.iteration,t.status];function zo(t,e){F(At(t.path,".gitignore"),`*
`),F(t.task,`${e}
`);let o={[t.progress]:"",[t.feedback]:"",[t.iteration]:`0
`};for(let[n,r]of Object.entries(o))br(n)||Xa(n,r);Xa(t.status,`running
`)}var qo=t=>String(Math.max(0,...L(t.history).map(e=>Number(e)||0))+1);function ec(t){let e=[...Qa(t),t.linked,t.logs,t.state].filter(r=>br(r));if(!e.length)return;let o=br(t.record),n=At(t.history,qo(t));Za(n,{recursive:!0});for(let r of e)o?tc(r,At(n,Va(r))):Qa(t).includes(r)&&Ql(r,At(n,Va(r)));return n}function oc(t,{history:e}){Za(e,{recursive:!0}),tc(t.path,At(e,qo({history:e})))}var nc=(t,e)=>At(t.logs,`iteration-${String(e).padStart(4,"0")}.log`),Ko=t=>L(t.linked).sort((e,o)=>Number(e)-Number(
o)).map(e=>he(At(t.linked,e)));import{existsSync as uf}from"node:fs";import{resolve as pc}from"node:path";import{execFileSync as Zl}from"node:child_process";import{existsSync as tf,mkdirSync as ef,rmSync as rc,writeFileSync as of}from"node:fs";import{join as Yo}from"node:path";function Tr(t){try{if(!tf("/proc/self/stat"))return Zl("ps",["-o","lstart=","-p",String(t)],{encoding:"utf8"}).trim()||void 0;let e=w(`/proc/${t}/stat`)?.split(") ").at(-1)?.split(" ");return e?.[0]==="Z"?void 0:e?.[19]}catch{return}}var sc=(t,e)=>Yo(t,"ralph-locks"+(e==="main"?"":`-${e}`));function ft(t,e){let o=sc(t,e);return L(o).map(Number).find(n=>{let r=n===process.pid?void 0:w(Yo(o,String(n)));return r!==void 0&&r===Tr(n)})}function Ke(t,e){let o=sc(t,e),n=Yo(o,String(process.pid)),r=()=>rc(
n,{force:!0});ef(o,{recursive:!0}),of(n,Tr(process.pid)??"");let s=ft(t,e);if(s!==void 0&&s>process.pid&&(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,200),s=ft(t,e)),s!==void 0)return r(),s;for(let i of L(o))Tr(Number(i))||rc(Yo(o,i),{force:!0});return r}import{join as nf}from"node:path";function Xt(t){let e=w(t.record);if(e===void 0)return;let[o="",n=""]=e.split(`
`),[r,s]=[Vn(o),$i(n)];if(!r||!s)throw wr(t.record);return tr(r,s)}function ic(t,e){F(t.record,`${JSON.stringify(Ei(e))}
${JSON.stringify(xi(e))}
`)}function ge(t){let[e=""]=w(t.record)?.split(`
`,1)??[],o=Vn(e);return o&&tr(o)}var rf=Ns(t=>ge(he(t))),ac=t=>L(t.history).flatMap(e=>rf(nf(t.history,e))??[]);var V=t=>t?.stage==="ready"||t?.lifecycle.kind==="merged",Xo=t=>t?.specs.some(({repo:e})=>e)??!1,cc=(t,e)=>e.findLast(o=>o.root===t);import{existsSync as Sr,realpathSync as sf}from"node:fs";import{isAbsolute as af,relative as cf,resolve as mf}from"node:path";var $r=()=>new k(`There is no task in ${vr}/. Start one with \`ralph run "what to do"\`, or \`--tasks FILE\`.`),pf={"--tasks":t=>t.tasks,"--plan":t=>t.plan??!1,"--mode":t=>t.mode??"implement","--iterations":t=>t.iterations??"until-complete","--git":Rt};async function Vo(t,e,o,n){let r=await ff(t,n),s=w(e.task)?.trim(),i=n.force?we(e):ze(e),a=!n.force&&Xt(e)?.runs.some(({settled:b})=>!b),c=r.tasks!==void 0&&r.tasks!==i?.choices.tasks,m=s&&!i?.choices.tasks&&!(i?.choices.mode==="research"&&Sr(e.record)),
p=c&&!m?`Work through ${r.tasks}`:void 0,l=o?.replaceAll(`\r
`,`
`).trim()??p??s;if(!l)throw $r();let f=te(l),u=o===void 0&&!p,h=!n.force&&s&&(i?.hash===f||a&&u);if(i&&h)return{input:lf(e,i,r)};if(i&&a)throw new k("The task that is here was cut off with work uncommitted. `ralph resume` saves that work; --force drops it.");let d=ec(e),g={...Bo(qo(e),mc(u&&i?.choices||{},r)),hash:f};return zo(e,l),A(e,g),{input:g,archived:d}}function we(t){try{return ze(t)}catch(e){if(!(e instanceof k))throw e}}var mc=(t,e)=>({...t,...e.agent&&{agentCommand:void 0},...e});function lf(t,e,o){
let n=mc(e.choices,o),[r]=Object.entries(pf).find(([,s])=>s(n)!==s(e.choices))??[];if(r&&Sr(t.record))throw new k(`This task has begun, so ${r} cannot change. Add --force to start it again from here.`);return{...e,choices:n}}async function ff(t,e){let o=gr.parse(e);return o.also&&(o.also=o.also.map(n=>mf(n))),o.tasks&&(o.tasks=await df(t,o.tasks)),o}async function df(t,e){if(!Sr(e))throw new k(`The task list ${e} does not exist.`);let o=cf(t,sf(e))||".";if(o.startsWith("../")||af(o))throw new k(
`The task list ${e} is outside this repository. Move it in, and commit it.`);if(await y(t,["--literal-pathspecs","status","--porcelain","--untracked-files=all","--",o]))throw new k(`Ralph reads ${e} from the last commit, and it has uncommitted changes. Commit them first.`);return o.includes("/")?o:`./${o}`}var hf={name:"researcher",partner:"standing-backlog",place:"research"},gf={name:"standing-backlog",partner:"researcher",place:"backlog"},lc=t=>t.mode==="research"?hf:_t(t)?gf:void 0,Er=(t,e)=>we(B(t,e))?.choices??{};function Qo(t,e,o,n){let{root:r,gitDir:s}=t,a=e!==void 0||o.tasks!==void 0||o.mode!==void 0?wf(r,e,o):Vt(r).find(l=>!ft(s,l)),c=lc({...a&&Er(r,a),...o});if(!c)return xr(t,n,a),a??"main";Or(t,c.name,n);let p=(a??yf(r,c))==="main"?Ke(s,"main"):ft(s,"main");if(typeof p=="function")return n(
p),"main";if(p!==void 0&&p!==ft(s,c.partner))throw Rr(r,p);return Or(t,c.place,n),c.place}function xr(t,e,o="main"){Or(t,o,e);let n=Gt.map(r=>ft(t.gitDir,r)).find(Boolean);if(n)throw Rr(t.root,n)}function Or({root:t,gitDir:e},o,n){let r=Ke(e,o);if(typeof r=="number")throw Rr(t,r);n(r)}var Rr=(t,e)=>new k(`Ralph is already running in ${t} (process ${e}). Wait for it, or stop it with Ctrl-C. Only a researcher (--mode research) and a standing backlog (--tasks FILE --iterations infinite) run side by\
 side.`);function wf(t,e,o){if(!(o.mode??o.iterations))return Vt(t).find(n=>e===void 0?pc(t,Er(t,n).tasks??"")===pc(o.tasks??""):w(B(t,n).task)?.trim()===e.trim())}function yf(t,e){let o=lc(Er(t,"main"));return o===e?"main":o!==void 0&&!fc(ge(B(t,"main")))||Vt(t).includes(e.place)?e.place:"main"}var fc=t=>t?.mode==="research"&&V(t);function Vt(t){let e=n=>{let r=ge(B(t,n));return fc(r)?0:r?.updatedAt??Date.now()};return Gt.filter(n=>uf(B(t,n).task)).sort((n,r)=>e(r)-e(n))}function kf(t,e){let o=e.filter(s=>t.startsWith(s)).sort((s,i)=>i.length-s.length)[0];if(o||!e.some(Boolean))return t.slice(o?.length).trim();let n=new Set(e.flatMap(s=>s.split(`
`)).map(s=>s.trim()));return t.split(`
`).filter(s=>!n.has(s.trim())).join(`
`).trim()}function Ye(t,e,o=n=>kt(e,n)){let n=w(t.feedback)??"",r=e.feedback.includes(n)?"":kf(n,e.feedback);return r?(o(r),e.feedback=[n],A(t,e),!0):!1}function dc(t,e,o){Ye(t,e),e.feedback=[w(t.feedback)??"",o],A(t,e),F(t.feedback,o),e.feedback=[o],A(t,e)}var Zo=t=>`/ralph retry ${t}`,tn=t=>t?.lifecycle.kind==="blocked"||t?.lifecycle.kind==="stopped"&&t.lifecycle.by!=="idle",uc=t=>To(t)&&(t.stage==="accepting-flags"||!!Lt(t,"plan"));function _r(t,e){let o=n=>tn(n)||uc(n)||Lt(n,"question");return e.find(n=>n!==t&&n.state&&o(n.state))??t}function hc({main:t,tasks:e},{directions:o,budget:n},r){let s=_r(t,e),{folder:i,input:a,state:c}=s,m=a.messages.some(({id:l})=>!c?.handledComments.includes(l));if(c&&n!==void 0)for(let l of new Set([t,s]))kt(l.input,
`/ralph budget ${n}`);let p=Ye(t.folder,t.input,l=>kt(a,Zo(l)));o&&kt(a,Zo(o)),c&&r&&!p&&!o&&!m&&(uc(c)?kt(a,"/ralph go"):(tn(c)||c.holds.some(({until:l})=>l))&&kt(a,"/ralph retry")),A(i,a),A(t.folder,t.input)}async function gc(t,e){let o=await pt(process.cwd());await Eo(async n=>{let r=B(o.root,Qo(o,t,e,n)),{input:s,archived:i}=await Vo(o.root,r,t,e);if(e.directions&&kt(s,Zo(e.directions)),A(r,s),e.json)return K({folder:r.path,earlier:i});i&&console.log(`A copy of the files that were here is in ${gt(i)}.`),console.log(`The task is in ${gt(r.task)}. Start it with \`ralph run\`.`)})}import{existsSync as Ss,writeFileSync as yg}from"node:fs";import{join as Fp}from"node:path";import{setTimeout as bf}from"node:timers/promises";var en=class{signal;#t=new Set;#e=new AbortController;#n;#o=new AbortController;constructor(e){this.signal=AbortSignal.any([e,this.#e.signal]),e.addEventListener("abort",()=>this.wake())}get busy(){return this.#t.size>0}begin(e){let o=new AbortController,n=e(AbortSignal.any([this.signal,o.signal])).catch(r=>{this.#n??=r}).finally(()=>{this.#t.delete(n),this.wake()});return this.#t.add(n),()=>o.abort()}wake(){this.#o.abort()}get woken(){return this.#o.
signal.aborted}async wait(e){if(await bf(Math.max(0,e),void 0,{signal:this.#o.signal}).catch(()=>{}),this.#o=new AbortController,this.#n)throw this.#n}async halt(){this.#e.abort(),await Promise.all(this.#t)}};import{rmSync as _f}from"node:fs";function wc(t,e){let{id:o,asker:n,triggerLabelId:r,mode:s,iterations:i,title:a,text:c,createdAt:m}=t,{seq:p,iteration:l,renewedAt:f,maxAttempts:u,history:h,choices:d}=t,{progress:g,directions:b,directed:S,remarks:P,handledComments:Q}=t,v=N=>Ao(...[t,...e].map(({spend:R})=>R[N]));return{...$o(o,{asker:n,triggerLabelId:r,mode:s,iterations:i,title:a,text:c},m),seq:p,iteration:l,renewedAt:f,maxAttempts:u,history:h,choices:d,progress:g,directions:b,directed:S,remarks:P,handledComments:Q,stage:t.stage===
"planning"?"planning":"reading",spend:{...t.spend,costUsd:v("costUsd"),heldUsd:v("heldUsd"),unpriced:v("unpriced")}}}import{setTimeout as vf}from"node:timers/promises";var Tf=2*1e3,kc=({root:t,gitDir:e,place:o})=>Gt.filter(n=>n!==o).flatMap(n=>{let r=ge(B(t,n));return r?{state:r,isLive:ft(e,n)!==void 0}:[]});function yc(t,e){if(!t||t.branch.head?.sha!==e)return!1;let{head:o,work:n,green:r}=t.branch,s=r!==e||t.items.some(({unanswered:a})=>a);return(n.kind==="verifying"||n.kind==="unfinished"&&s)&&o?.iteration!==void 0||t.runs.some(({role:a})=>a==="reviewer")}async function Ir(t){let e=t.github?void 0:kc(t).find(({isLive:n})=>n)?.state;if(!e)return!1;let o=await xt(
t,t.branches.base);return yc(e,o)&&!yc(t.state,o)}async function bc(t,e){let{choices:o}=t.input;if(o.mode!=="research"&&!_t(o))return e();for(let n=Date.now()+Tf;Date.now()<n;await vf(20)){let r=Ke(t.gitDir,"turn");if(typeof r!="number")try{return!t.activity.signal.aborted&&await Ir(t)?void 0:await e()}finally{r()}}}function vc(t){let e=Gt.flatMap(o=>ac(B(t.root,o)));return[...kc(t),...e.map(o=>({state:o,isLive:!1}))].map(({state:o,isLive:n})=>({...So(o,Ii("command")),runs:n?o.runs:[]}))}function Ut(t,e){let{state:o,input:n}=t;if(n.choices.git!=="push"||t!==cc(t.root,e))return;let r=V(o)?o?.branch.head?.sha:o?.branch.green;return r===o?.branch.start||r===n.pushed?void 0:r}async function Tc({tasks:t}){for(let e of t){let[o,n]=[Ut(e,t),`refs/remotes/${e.remote}/${e.branches.base}`];o&&await $a(e.root,n,o)&&$c(e,o)}}async function Sc({main:t,tasks:e}){let o=e.every(({state:s})=>V(s));if(!t.state||Xo(t.state)&&!o)return;let n=da(t.state).map($t),r=e.toSorted((s,i)=>n.indexOf($t(s.id))-
n.indexOf($t(i.id))).flatMap(s=>{let i=Ut(s,e);return i?{task:s,commit:i}:[]});for(let s of r.length>1?[["--dry-run"],[]]:[[]])for(let{task:i,commit:a}of r){try{await xa(i,`${a}:refs/heads/${i.branches.base}`,...s)}catch(c){if(!o)return;let p=`The work is done and committed${e.length>1?`. In ${i.name}:`:" here."} ${c.message}`;throw new Error(`${p}
Fix that, then \`ralph resume\`.`,{cause:c})}s.length||$c(i,a)}}function $c({folder:t,input:e},o){e.pushed=o,A(t,e)}var on=3*1e3,Oc=2*6e4,Sf=process.stdin.isTTY?1/0:20*1e3,$f="Waiting for the run beside this one to be done with the branch.";async function nn(t){let{activity:e}=t.main;await Tc(t);for(let i of t.tasks)i.state?.merge.possible&&await t.record(i,i.state,fa(!1));let o=Date.now(),n=!1,r=async i=>{let a=await bc(i,()=>ka(t,i.id));return!a&&!n&&!e.busy&&i.emit({kind:"reply",text:$f}),n=!a&&(n||!e.busy),a?Ef(i,a.wakeAt):Date.now()+1e3/2},s;for(let i=!1;!i;){i=e.signal.aborted,i&&await e.halt();let a=[],
c=!1;for(let p of t.tasks)try{Of(p,t.tasks)&&a.push(await r(p)),o=Date.now()}catch(l){if(l instanceof ba){if(s===void 0&&p.emit({kind:"reply",text:l.message}),Date.now()-(s??=Date.now())>Sf)throw l;c=!0}else if(!p.github||!Ar(l)||Date.now()-o>Oc)throw l;a.push(Date.now()+(c?1e3:on))}i||await Sc(t),c||(s=void 0);let m=Math.min(...a);if(i||m===1/0&&!e.busy&&!e.woken)return;await e.wait(Math.min(m-Date.now(),on))}}function Of(t,e){let o=({state:r,input:s})=>s.messages.every(({id:i})=>r?.handledComments.
includes(i)),n=r=>V(r.state)&&o(r)&&!Ut(r,e);return t.github!==void 0||t===e.find(r=>r.root===t.root&&!n(r))}function Ef({state:t,github:e,input:o},n=1/0){return t?ut(t)==="running"?e?Math.min(n,Date.now()+on):n:Lt(t,"slot")?Date.now()+on:t.stage!=="ready"||!e||o.choices.git==="pr-merge"&&Date.now()-t.updatedAt<Oc?n:1/0:n}var Ar=t=>t instanceof Zs||(t.status??0)>=500;var rn="user",Cr="run",xf=72,Rf=100,Pr=()=>Promise.resolve();function Ec(t,e){let{folder:o,input:n}=t,r={status:"none"};return{read(){Ye(o,n);let{git:s,plan:i=!1,mode:a,iterations:c}=n.choices;return Promise.resolve({open:!0,paused:t.activity.signal.aborted,triggerLabel:{id:Cr,by:rn,allowed:!0},options:{autoMerge:s==="pr-merge",plan:i,research:a==="research",iterations:c},messages:n.messages.map(m=>({...m,author:rn,acknowledged:!0})),approvals:[],shown:{...r,notes:n.notes}})},taskText(){let s=w(
o.task)?.trim()??"",i=Qt(s),a=n.choices.tasks&&`Tasks: ${n.choices.tasks}`,c=[s===i&&!/^tasks:/i.test(s)?"":s,a].filter(Boolean).join(`

`);return Promise.resolve({title:i,text:c,notes:w(o.progress)?.trim()})},linkedIssue:()=>Promise.resolve(void 0),thread:()=>Promise.resolve([]),show:s=>Promise.resolve(void(r.report=s)),mark:s=>Promise.resolve(void(r.status=s)),say({id:s,text:i}){return s.startsWith("reply-")&&t.emit({kind:"reply",text:i}),n.notes=[...n.notes,s].slice(-Rf),Promise.resolve(A(o,n))},acknowledge:Pr,addTriggerLabel:Pr,close:Pr,file:e}}function Qt(t){let e=t.split(`
`).map(o=>o.replace(/^#+ /,"").trim());return nt(e.find(o=>o&&!/^task:?$/i.test(o))??"Task",xf)}var If=t=>Math.min(1e3/4+t/20,5*1e3),Af=6e4;async function xc(t){let{main:e}=t,{signal:o}=e.activity,[n,r]=[!Lr(e.state),""];for(;!o.aborted;){if(n&&await nn(t),o.aborted||n&&!Pf(t))return;let s=await _c(e),i=await Cf(t).catch(a=>{if(!e.github||!Ar(a))throw a;return"GitHub is out of reach. Ralph tries again each minute."});i&&i!==r&&e.emit({kind:"reply",text:i}),i&&await Df(e,s),[n,r]=[!i||!Lr(e.state),i??""]}}var Lr=t=>!t?.branch.name,Pf=({main:t,tasks:e})=>t.state?.lifecycle.cause.kind==="bad-\
list"||e.every(o=>V(o.state)&&!Ut(o,e));async function Cf(t){let{main:e,tasks:o}=t,n=o.find(({state:m})=>m?.pullRequest&&m.lifecycle.kind!=="merged")?.state;if(n)return`${Ot(n)} Ralph reads the list again once ${n.pullRequest?.url} is merged.`;let{name:r,open:s,problem:i}=await Nf(t),a=s.filter(({id:m,title:p})=>e.state?.specs.some(l=>l.id===m&&l.title===p));if(a.length){let m=Js(a.map(({title:p})=>p));return`Done, but still open in ${r}: ${m}. Ralph goes on once a commit marks that as done, or \
removes it.`}if((!e.state||!Lr(e.state))&&await Lf(t),t.retireLinkedTasks(),s.length)return;let c=i?`${i} Ralph reads it again at the next commit.`:`${r} has no open item. Ralph waits for one to be committed to ${e.branches.base}${e.github?" on GitHub":""}.`;return e.state&&Ot(e.state)!==c&&await t.record(e,e.state,Rc(e.state,c)),c}var Rc=({maxAttempts:t},e)=>Ai({kind:"starting",status:"waiting",reason:e},t);async function Lf(t){let{main:e,tasks:o}=t,n=o.flatMap(s=>s!==e&&s.state||[]),r=e.state?
wc(e.state,n):Ff(e);await t.record(e,r,Rc(r,ca)),t.proposeAnotherBranch();for(let{clones:s}of o)await s.clear();_f(e.folder.installedFor,{force:!0})}function Ff({id:t,input:{choices:e},folder:o,settings:n}){let r={asker:rn,triggerLabelId:Cr,title:Qt(w(o.task)??"")},s=e.plan?"planning":"reading";return{...$o(t,{...r,mode:e.mode??"implement",iterations:"infinite",stage:s},Date.now()),maxAttempts:n.maxAttempts}}async function Nf(t){let{main:e}=t,{repo:o,tracker:n}=t.open(e.id),{base:r}=await o.branch(),
s=e.github?r.head:await o.head(e.branches.base)??"",i=e.state?.text??(await n.taskText()).text,a=e.input.choices.tasks?.replace(/^\.\//,"")??"",c,m=await aa(pa(i),async p=>{let l=await o.read(s,p);return l!==void 0&&(c??=Mf(p,l)),l});if(!m)throw new k(`${a} cannot be read as the task's list. Give it a name that ends in .md.`);return"items"in m?{name:a,open:m.items}:{name:a,open:[],problem:m.finished||c?void 0:m.problem}}function Mf(t,e){let o=sa(t,e);return!("problem"in o)&&o.length===0}var _c=t=>ta(
t,`${t.github?`refs/remotes/${t.remote}`:"refs/heads"}/${t.branches.base}`);async function Df(t,e){let o=Date.now(),n=t.github?o+Af:1/0;for(;!t.activity.signal.aborted&&Date.now()<n;){if(await _c(t)!==e&&!await Ir(t))return;await t.activity.wait(If(Date.now()-o))}}import{statfsSync as jf}from"node:fs";var Wf=1024*1024,sn="The disk is full. Free some space.",Xe=t=>/\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded/.test(t);function an(t,e=""){let{bavail:o,bsize:n}=jf(t);if(o*n<Wf||Xe(e))throw new wt(sn)}function cn(t){try{t()}catch(e){if(!Xe(String(e)))throw e}}import{randomUUID as Hh}from"node:crypto";import{join as Bh}from"node:path";var Gf=/^(100644|100755) blob (\w+) +(\d+)\t(.*)$/s;async function Ic(t,e,o,n){let r=await y(t,["--literal-pathspecs","ls-tree","-z","--long",e,"--",...o]),s=G(r).flatMap(a=>{let[,c,m="",p,l=""]=Gf.exec(a)??[];return o.includes(l)?{path:l,mode:c,id:m,size:Number(p)}:[]});if(s.reduce((a,{size:c})=>a+c,0)>n)return[];let i=[];for(let{path:a,mode:c,id:m}of s)i.push({path:a,mode:c,content:(await ne(t,["cat-file","blob",m])).toString("base64")});return i}var Uf=1024*1024,Pt=()=>Promise.reject(new k("This task has no pull request. Use `--git pr` to open one.")),mn=()=>Promise.reject(new Error("A merge is not watched from a laptop."));function Ac(t){return{settings:()=>Promise.resolve({settings:t.settings,problems:[]}),async branch(){let e=t.branches.base,o=await xt(t,e),n={name:e,head:t.state?.branch.start||(o??"")};return{name:e,head:o,base:n,usesPullRequests:!1,adopted:!1}},head:e=>xt(t,e),async read(e,o,n=Uf){let r=await Xs(ne(t.root,["cat-fil\
e","blob",`${e}:${o}`]));if(r&&r.length>n)throw new k(`${o} is over 1 MB, which is more than Ralph reads.`);return r?.toString()},files:(...e)=>Ic(t.root,...e),rootFiles:async e=>G(await y(t.root,["ls-tree","-z","--name-only",e])),messages:(e,o)=>Sa(t.root,e,`--max-count=${o}`,"--format=%B"),compare:(e,o)=>Fo(t.root,e,o,{followRewrites:!0}),publish:e=>Hf(t,e),openPullRequest:Pt,undraft:Pt,reword:Pt,update:Pt,dismissesApprovals:Pt,merge:Pt,claimBase:Pt,releaseBase:Pt,pruneClaims:Pt,mergeQueue:()=>Promise.
resolve({queued:!1}),dequeue:()=>Promise.resolve(),merged:mn,parent:mn,revert:mn,openRevert:mn,cleanUp:()=>Promise.resolve()}}async function Hf(t,e){let{branch:o,expected:n}=e,r=await Ca(t,e);if(await xt(t,o)===n)try{return await Aa(t,{branch:o,expected:n,commit:r}),r}catch(s){if(s instanceof wt&&await xt(t,o)!==n)return;throw s}}import{appendFileSync as nh,rmSync as rh}from"node:fs";import{join as Zm}from"node:path";import{randomUUID as zf}from"node:crypto";var Bf=new Map([["claude-sonnet-5-6","claude-sonnet-5-5"],["claude-opus-5-6","claude-opus-5-5"]]);async function pn(){let{calcPrice:t}=await import("./cli-dist-MLNIRPNW.js");return(e,o,n=Math.max(1,o.input/1e5))=>{let{input:r,output:s,cacheRead:i=0,cacheWrite:a=0,cacheWriteHour:c}=o,m={inputTokens:r,outputTokens:s};if(r+s===0)return{...m,costUsd:0};let p=f=>Math.floor(f/n),l={input_tokens:p(r),cache_read_tokens:p(i),cache_write_tokens:p(a),...c&&{cache_write_1h_tokens:p(c)}};try{let f=e.replace(
/^.*\//,""),u=t({...l,output_tokens:Math.round(s/n)},Bf.get(f)??f);return{...m,costUsd:u?u.total_price*n:void 0}}catch{return m}}}import{renameSync as Jf,writeFileSync as Fr}from"node:fs";import{join as Pc}from"node:path";var Ve=t=>Pc(_(t),"journal.json");function ye(t,e){Fr(`${Ve(t)}.new`,JSON.stringify(e)),Jf(`${Ve(t)}.new`,Ve(t))}var Cc=t=>Fr(`${Ve(t)}.new`,Buffer.alloc(64*1024));function ln(t){return C(I(Ve(t),2*ii)??"")}var Lc=t=>Pc(_(t),"usage.json");function Fc(t,e){try{Fr(Lc(t),JSON.stringify(e))}catch{}}var fn=t=>ce.safeParse(C(I(Lc(t),1e3)??"")).data??{};var qf={kind:"allowance",message:"The agent was stopped at this iteration's allowance."},dn=(t,e)=>t.filter(({url:o,keys:n})=>/^https?:\/\/[^/@]+(?:\/|$)/i.test(o)&&URL.canParse(o)&&n.some(r=>e[r]));async function un({order:t,dir:e,host:o},{launch:n,providers:r,keys:s},i){let{Meter:a}=await import("./cli-meter-DPAGICI3.js"),{allowanceUsd:c,agentChoice:m}=t,p=new a({allowanceUsd:c,model:m.model,price:await pn(),onUsage:u=>Fc(e,u)}),l={...n.env,...Kf(n.env)},f=[];try{for(let d of r){let g=new Map;
for(let S of d.keys){let P=s[S]?.trim();P&&g.set(l[S]=t.env.includes(S)?P:`ralph-${zf()}`,P)}let b=d.redirect(await p.listen(new URL(d.url),g));Object.assign(l,b.env),f.push(...b.args??[])}let u=await i({...n,env:l,signal:AbortSignal.any([p.spent,n.signal??[]].flat())},f),h=p.hasRefused&&u.failure&&!o.signal?.aborted;return{...u,usage:wo(await p.close(),u.usage),...h&&{failure:qf}}}finally{await p.close()}}function Kf(t){if(!Object.keys(t).some(o=>/^https?_proxy$/i.test(o)))return{};let e=[t.NO_PROXY??
t.no_proxy,"127.0.0.1"].filter(Boolean).join();return{NO_PROXY:e,no_proxy:e}}import{mkdirSync as Yf,writeFileSync as Dc}from"node:fs";import{join as Qe}from"node:path";var ke=".wiggum",Xf=1024*1024,J=t=>Qe(t,ke,"ralph");function jc(t,{files:e,iteration:o}){let n=Qe(t,ke);Wt(T(n)?.isDirectory()?J(t):n),Yf(J(t),{recursive:!0});let r={"task.md":e.task,"progress.md":Nc(e.progress),"feedback.md":Nc(e.feedback),"iteration.txt":`${o}
`,"status.txt":`running
`};for(let[s,i]of Object.entries(r))Dc(Qe(J(t),s),i)}function hn(t){let e=Qe(J(t),".gitignore");T(J(t))?.isDirectory()&&!T(e)&&Dc(e,`*
`)}function Wc(t,{files:e}){let o=[],n=(m,p="")=>Mc(I(Qe(J(t),m),Buffer.byteLength(p)+Xf)??""),r=(m,p,l,f=C)=>{let u=n(m),h=u?p.safeParse(f(u)).data:void 0;return u&&h===void 0&&o.push(`Ralph ignored ${m}, which must hold ${l}.`),h},s=(m,p)=>Zf(Mc(p),n(m,p)),[i="",...a]=n("pr.md").split(`
`);return{...{status:r("status.txt",ci.shape.status,"running, complete, waiting or error",Vf)??"running",question:s("feedback.md",e.feedback),title:i.replace(/^#+ /,"").trim(),description:a.join(`
`).trim(),subject:n("commit.txt").split(`
`,1)[0]??"",replies:r("replies.json",ei(x(),x()),'JSON like {"thread id": "answer"}')??{},lessons:Qf(n("lessons.md"))?.slice(0,ai),items:r("items.json",ni.strict(),'JSON like {"add": [{"title": "\u2026"}]}'),usage:r("usage.json",ce.omit({metered:!0,uncounted:!0,estimateUsd:!0}),'JSON like {"costUsd": 0.4}')},notes:[s("progress.md",e.progress),...o].filter(Boolean).join(`
`)}}var Nc=t=>t===""||t.endsWith(`
`)?t:`${t}
`,Mc=t=>t.replaceAll(`\r
`,`
`).trim(),Vf=t=>t.split(`
`,1)[0]?.trim().toLowerCase(),Qf=t=>t.match(/(?<=^[-*+][ \t])[^\n]+(?:\n[ \t][^\n]*){0,20}/gm)??void 0;function Zf(t,e){if(e.startsWith(t))return e.slice(t.length).trim();let o=new Set(t.split(`
`).filter(Boolean));return e.split(`
`).filter(r=>!o.has(r)).join(`
`).trim()}import{existsSync as Ed,realpathSync as xd}from"node:fs";import{homedir as Rd}from"node:os";import{resolve as _d}from"node:path";var td=[["context",/ran out of room|prompt (?:is|as) too long|context (?:window|length)|input token count exceeds/i],["usage-limit",/usage limit|(?:hour|daily|weekly|monthly|session) (?:limit|quota)|quota will reset/i],["rate-limit",/(?:retry|try again) in [\d.]{1,20} ?(?:ms|s|sec|second)s?\b/i],["credit",/credit balance|credits are depleted|insufficient.(?:quota|credit|balance)|current quota|billing details/i],["auth",/api.key (?:is )?(?:not valid|missing|invalid|expired)|(?:invalid|incorrect|missing) (?:x-)?api.key/i],
["auth",/not (?:logged|signed) in|no authentication|set an auth method|must specify the GEMINI_API_KEY/i],["setup",/trusted directory|unknown (?:option|argument)|unexpected argument|model\b.{0,80}\bnot (?:found|available|supported)/i]],ed=[["auth",/unauthori[sz]ed|authentication (?:failed|error)/i],["rate-limit",/rate.limit|too many requests|throttl/i],["outage",/overloaded|high demand|service unavailable|stream disconnected|fetch failed|error sending request/i],["outage",/connection (?:error|refused|reset)|(?:unable to|cannot) connect|ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|timed out/i]];
function od(t){return t===408||t>=500?"outage":{401:"auth",402:"credit",403:"auth",404:"setup",413:"context",429:"rate-limit"}[t]}function be(t,e,o){let n=e.text.trim().slice(0,2e3),r=c=>c.find(([,m])=>m.test(n))?.[0],s=e.status??Number(/\b(?:status|HTTP):? (\d{3})\b/.exec(n)?.[1]),i=e.kind??r(td)??od(s)??r(ed)??"crash",a=`${e.sentence??nd(i,t,o)}${n&&` It said: ${n}`}`;return{kind:i,message:a,...e.resetAt&&{resetAt:e.resetAt}}}function nd(t,{title:e,binary:o,keys:[n]},r){return{auth:r?`${e} has\
 no valid key. Log in with \`${o}\`, or set ${n}.`:`${e} has no valid key. Set the repository secret ${n}, and pass it to Ralph's step in the workflow.`,credit:`The account that pays for ${e} has no credit left. Add some, or set ${n} to another key.`,"usage-limit":`${e} has reached its plan's usage limit.`,"rate-limit":`${e} was rate-limited.`,outage:`${e} could not get an answer from its provider.`,context:`${e} ran out of context. Take a smaller step, and read less at once.`,allowance:`${e} wa\
s stopped at this iteration's allowance.`,setup:`${e} could not start. Check its version and the model's name.`}[t]??`${e} failed.`}import{accessSync as rd,constants as sd,existsSync as id,mkdirSync as ad,mkdtempSync as cd,renameSync as md,statSync as pd,writeFileSync as ld}from"node:fs";import{homedir as fd}from"node:os";import{delimiter as dd,dirname as ud,isAbsolute as hd,join as Te}from"node:path";var Nr=20*6e4;function gn({stopped:t},e){let o={cancelled:Dt,timeout:`The agent timed out after ${Tt(e)}. Take a smaller step, and run no command that waits.`,silent:`The agent printed nothing for ${Tt(Nr)}, and was stopped. Run no command that waits.`};return t&&{kind:t,message:o[t]}}var ve=({code:t})=>t===void 0?"was killed":`exited with code ${t}`;var gd=10*6e4,wd=16*1024,yd=/^npm_config_(?:registry|cache|userconfig)$/i,kd=/\b(?:ECONN\w+|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|E429|E5\d\d)\b/;function bd(t){try{return rd(t,sd.X_OK),pd(t).isFile()}catch{return!1}}function Gc({release:t=""},{env:e}){let o=e.XDG_CACHE_HOME??Te(e.HOME??fd(),".cache");return Te(o,"ralph","agents",t.replace("/","+"))}var Uc=t=>Te(t,"node_modules",".bin");function Hc(t,e){return[...(e.env.PATH??"").split(dd).filter(hd),Uc(Gc(t,e))].map(n=>Te(n,t.binary)).find(bd)}async function Bc(t,e){
let{title:o,binary:n,release:r}=t;if(!r)throw new O("setup",`${o} is not installed. Install \`${n}\` before Ralph runs.`);e.say(`Installing ${r}`);let s=Gc(t,e);ad(ud(s),{recursive:!0});let i=cd(`${s}-`);ld(Te(i,"package.json"),JSON.stringify({allowScripts:{[r]:!0}}));let a=Object.keys(e.host.env).filter(l=>yd.test(l)),c=await zc({argv:["npm","install","--prefix",i,"--no-audit","--no-fund","--loglevel=error",r],dir:i,env:Na(e.host,a),signal:e.host.signal});try{c.passed&&md(i,s)}catch(l){if(!id(s))
throw l}finally{Wt(i)}if(c.stopped==="cancelled")throw new O("cancelled",Dt);if(c.passed)return Te(Uc(s),n);let m=c.stopped||kd.test(c.output)?"outage":"setup",p=`Check npm, or install \`${n}\` before Ralph runs.`;throw new O(m,`${r} could not be installed. ${p}

${c.output||`npm ${ve(c)}.`}`)}async function Jc({prepareRunner:t},e){let{RUNNER_ENVIRONMENT:o,ImageOS:n=""}=e.host.env;if(!t||e.host.inherit||o!=="github-hosted"||!n.startsWith("ubuntu"))return;let{output:r}=await zc({argv:Do(t),dir:e.dir,env:e.env});e.say(`$ ${t}
${r}`)}async function zc(t){let e=new Kt(wd),o=await ue({...t,timeoutMs:gd,stdout:e.write,stderr:e.write});return{...o,passed:o.code===0&&!o.stopped,output:e.text().trim()}}import{writeFileSync as Sd}from"node:fs";import{join as Yc}from"node:path";var Mr=2e3;async function qc(t,e,o){let[n,r]=[new Kt(De),new Kt(Mr)],[s,i]=[o.stream(),o.stream()],a=await ue({...e,argv:Do(t),stdout:p=>[n,s].forEach(l=>l.write(p)),stderr:p=>[r,i].forEach(l=>l.write(p))});s.end(),i.end();let c=n.text().trim(),m=gn(a,e.timeoutMs)??vd(a,t,c,r.text().trim());return{message:c,usage:{},failure:m}}function vd(t,e,o,n){if(t.code===0)return;let r=n&&`

${n}`,s=e.trim().split(/\s/,1)[0]??"";return(t.code===126||t.code===127)&&!o&&n.includes(`: ${s}: `)?{kind:"setup",message:`The agent's command could not be started. Check \`agent.command\`.${r}`}:{kind:"crash",message:`The agent ${ve(t)}.${r}`}}var Td=8*1024*1024;function Kc(t,e,o){let n={message:"",usage:{}},r=a=>{try{a()}catch{}},s=Da(Td,a=>{let c=a.trimStart().startsWith("{")?C(a.trim()):void 0;c?r(()=>t.read(c,n,e)):o(a)}),i=a=>{s.end(),r(()=>t.close?.(n,e,a)),typeof n.message!="string"&&(n.message="")};return{transcript:n,write:s.write,end:i}}var $d=1024*1024;async function Xc(t,e,o,n,r){let{args:s,env:i,files:a={}}=t.launch(o);for(let[R,Z]of Object.entries(a))Sd(Yc(o.scratch,R),Z);let[c,m,p]=[r.stream(),r.stream(),new Kt(Mr)],l=R=>[p,m].forEach(Z=>Z.write(R)),f=!1,u=R=>{f=!0,c.write(Buffer.from(`${R}
`))},h=R=>C(I(Yc(o.scratch,R),$d)??""),d={call:o,price:await pn(),log:u,now:Date.now,readScratch:h},g=Kc(t,d,R=>l(Buffer.from(`${R}
`))),{transcript:b}=g,S=new AbortController,P=await ue({...n,argv:[e,...s],env:{...o.env,...i},silenceMs:Nr,signal:AbortSignal.any([S.signal,n.signal??[]].flat()),stderr:l,stdout(R){g.write(R),!b.finished&&(b.usage.costUsd??0)>=o.allowanceUsd&&S.abort()}});g.end(P.code),c.end(),m.end(),S.signal.aborted&&!b.finished&&(b.failure={kind:"allowance",text:""});let v=(S.signal.aborted?void 0:gn(P,n.timeoutMs))??Od(t,b,P,Ds(p.text()),r),N={...ui(t.cumulative&&o.session?o.session.spent:{},b.usage),credits:b.
usage.credits};return{message:b.message,usage:N,failure:v,transcript:b,active:f,stopped:P.stopped}}function Od(t,e,o,n,r){let{failure:s,finished:i}=e;if(!s&&i&&(o.code===0||o.stopped))return;let a={text:n.trim()||`nothing, and ${ve(o)} before it had finished.`},c=s?{...s,text:r.secrets.redact(String(s.text))}:a;return be(t,o.code===127&&!s?{...c,kind:"setup"}:c,r.host.inherit??!1)}var Id=1024*1024,Vc={kind:"auth",text:""},Ad=[...Mo,"context"],Pd=["credit","usage-limit","rate-limit","context"];async function Qc(t,e,o){let{order:n,host:r,readOnly:s}=o,{model:i,effort:a}=n.agentChoice,c=it[t].keysFor?.(i)??it[t].keys,m={...it[t],...c.length>0&&{keys:c}},p=li(m,r.env),l=M=>c.includes(M)||m.variables.test(M)||p?.variables.test(M)===!0,f={...e.env,...Fa(r.env,l)},u=!s&&r.session?.agent===t?r.session:void 0,h={model:i,effort:a,readOnly:s,allowanceUsd:n.allowanceUsd,session:u,scratch:_(
o.dir),env:f},d=c.find(M=>f[M]),g=c.length>0&&!d&&!p&&n.env.length===0,b=Hc(m,o)??await Ld(m,o,g);s&&await Jc(m,o);let S=(M,Bn)=>Xc(m,b,{...h,env:M.env,redirect:Bn},M,o),P=n.meter&&!p?m.provider?.(h,M=>Cd(M,o)):void 0,Q=dn(P?[P]:[],f),v=Q.length>0?await un(o,{launch:{...e,env:f},providers:Q,keys:f},S):void 0;v?.failure&&!Pd.includes(v.failure.kind)&&!v.usage.metered&&!v.active&&!v.stopped&&(o.say(`${m.title} failed without reaching the meter, and runs again without it.`),v=void 0);let{transcript:N,
active:R,usage:Z,failure:Fe}=v??await S({...e,env:f}),Ct=g&&!r.inherit&&!R&&Fe?.kind==="crash"&&N.failure?be(m,Vc,!1):Fe;if(Ct&&!R&&Ad.includes(Ct.kind)&&!Z.metered&&(Z.costUsd??=0),!Z.metered&&!p&&(d?m.subscriptions?.includes(d):r.inherit)&&(Z.notional=!0),!s){let M=N.session??u?.id,Bn=N.usage.inputTokens?N.usage:u?.spent??{},Ml=M&&Ct?.kind!=="context"&&(R||Ct?.kind!=="crash");r.onSession?.(Ml?{agent:t,id:M,spent:Bn}:void 0)}let io=p&&Ct?.kind==="auth",$=`${m.title} could not sign in to ${p?.title}\
. Check its credentials, and what they may do.`;return{message:N.message,usage:Z,failure:io?be(m,{text:N.failure?.text??"",kind:"auth",sentence:$},!1):Ct}}function Cd(t,{dir:e,env:o}){let n=_d(e,t.replace(/^~/,()=>o.HOME??Rd()));return Ed(n)?I(xd(n),Id)??"":""}function Ld(t,e,o){if(!o||!t.release)return Bc(t,e);if(!e.host.inherit)throw new O("auth",be(t,Vc,!1).message);let n=`Run \`npm install -g ${t.release}\` and log in, or set ${t.keys[0]}.`;throw new O("setup",`${t.title} is not installed. ${n}`)}var Fd=4e3;async function Zc(t,e){let{order:o,dir:n,host:r}=t,{agent:s,model:i}=o.agentChoice;if(r.signal?.aborted)throw new O("cancelled",Dt);let a={dir:n,env:{...t.env,...La,RALPH_ROLE:o.role,RALPH_ITERATION:String(o.iteration),RALPH_ATTEMPT:String(o.attempt),RALPH_MODEL:i,RALPH_ITEM:o.item.replaceAll("\0","").slice(0,Fd),RALPH_DIR:J(n)},input:e,timeoutMs:o.timeoutMs,signal:r.signal,ownsDir:!r.inherit};if(r.onPrompt?.(t.secrets.redact(e)),r.onPhase?.("agent",typeof s=="string"?s:s.command),typeof s==
"string")return Qc(s,a,t);let c=Object.keys(fi).map(l=>di(l,r.env)),m=o.meter?dn(c,r.env):[],p=l=>qc(s.command,l,t);return m.length>0?un(t,{launch:a,providers:m,keys:r.env},p):p(a)}import{join as pu}from"node:path";import{copyFileSync as su,statSync as iu}from"node:fs";import{join as Ze}from"node:path";import{writeFileSync as Nd}from"node:fs";import{join as Md}from"node:path";var wn=({path:t})=>/(?:^|\/)\.gitattributes$/i.test(t),tm=(t,e)=>`The change takes the filter \`${e}\` off ${t}, which would then be stored unfiltered. Leave the filter on it.`;async function em(t,e,o){let n=e.filter(({mode:f})=>f.startsWith("100")),r=e.some(wn),s=r?await t.list(["ls-files","-z"]):X(n),i=e.filter(({mode:f,old:u})=>f===lt&&u.mode.startsWith("100")),[a,c]=await Promise.all([Dr(o.index,[...s,...X(i)],"--cached"),Dr(t,s)]),m=r?await Dr(await Yt(t,o.tree,e),s,"--cached"):a,p=s.flatMap(
f=>{let u=a.get(f)??m.get(f);return u&&(m.get(f)!==u||c.get(f)!==u)?tm(f,u):[]});for(let{path:f,id:u,old:h}of n){let d=c.get(f),g=[h,...o.sides,...i.map(S=>S.old)].find(S=>S.id===u);if(!d||o.usable.includes(d)||g&&a.get(g.path)===d)continue;let b=d==="lfs"?"belongs in Git LFS, which Ralph cannot write to":`needs the filter \`${d}\`, which is not configured`;p.push(`${f} ${b} here. Leave the file as it is.`)}let l=i.filter(({path:f})=>a.has(f));for(let{path:f,old:u}of l.length?await Dd(t,o.tree,e,
l,a):[]){let h=a.get(u.path);h&&c.get(f)!==h&&p.push(tm(`${u.path} by renaming it to ${f}`,h))}return p}async function Dr(t,e,...o){let r=[...(await t.bytes(["check-attr","-z","--stdin",...o,"filter"],re(e))).toString().matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)];return new Map(r.flatMap(([,s="",i=""])=>/^(?:unspecified|unset|set|)$/.test(i)?[]:[[s,i]]))}async function Dd(t,e,o,n,r){let s=Md(_(t.dir),"fallback-attributes"),i=[];for(let{old:c}of n){Nd(s,`* filter=${r.get(c.path)}
`);let m=["-c",`core.attributesFile=${s}`,"cat-file","--filters",`--path=${c.path}`,c.id],p=await t.bytes(m).catch(()=>{});p&&i.push({...c,id:await t.text(["hash-object","-w","--stdin"],p)})}let a=await He(await Yt(t,e,i));return et(await Yt(t,e,o),"diff-index","--cached","-M","--diff-filter=R",a)}import{join as Gd}from"node:path";import{basename as nm,dirname as jd,join as Wd}from"node:path";var Wr=2**20;async function rm(t,e,o){let n=d=>T(Wd(t.dir,d))?.size??0;if(e.length<=1e3&&e.reduce((d,{path:g})=>d+n(g),0)<Wr)return new Map;let r=e.filter(({mode:d})=>d===lt).map(({old:d})=>d),s=await Ta(t,[...e,...r]),i=d=>va(d)?s.get(d.id)??1/0:0,a=Gr(e.map(({path:d})=>d)),c=({path:d,old:g})=>o.has(d)||/(?:^|\/)\.git\w+$/.test(d)?-1:g.mode===lt?a(d):0,m=e.toSorted((d,g)=>c(d)-c(g)||i(d)-i(g)),p=new Map,[l,f]=[0,0];for(let d of m){let g=i(d);g>10485760?p.set(d.path,`over ${10485760/Wr} MB`):f+g>
26214400?p.set(d.path,`the change is over ${26214400/Wr} MB`):l===1e3?p.set(d.path,`the change has ${e.length} files; the limit is ${1e3}`):[l,f]=[l+1,f+g]}let u=e.filter(({path:d,old:g})=>p.has(d)&&g.mode===lt),h=new Set(u.flatMap(({path:d,id:g})=>[g,nm(d),s.has(g)?g:n(d)]));for(let{path:d,id:g}of r)[g,nm(d),s.get(g)??-1].some(S=>h.has(S))&&p.set(d,"not deleted, since it may have moved to a file that is left out");return p}function Gr(t){let e=new Map,o=n=>[`${jd(n)}/`,...Co(n)];for(let n of t.
flatMap(o))e.set(n,(e.get(n)??0)+1);return n=>o(n).reduce((r,s)=>r+(e.get(s)??0),0)}var Ud=1e3,Hd=new RegExp(String.raw`(?:^|/)(?:node_modules|bower_components|site-packages|\.?venv|Pods|__pycache__|[^/]*\.egg-info|\.(?!env)[^/]+)/`+String.raw`|^(?!src/)(?:[^/]+/)*(?:target|dist|_build|obj|coverage|vendor)/`+String.raw`|(?:\.(?:log|pyc|o|a|so|class|tsbuildinfo|DS_Store|coverage)|cache)$`);async function sm(t,e,o){let n=m=>!Hd.test(m),r=o.filter(m=>m.endsWith("/")&&n(m)).slice(0,Ud),s=["--literal-pathspecs","ls-files","-z","--others","--",...r],a=[...o,...r.length>0?await t.list(
s):[]].filter(n).filter(m=>!m.endsWith("/")&&jt(e,Gd(t.dir,m))),c=Gr(a);return a.sort((m,p)=>c(m)-c(p))}import{join as mm}from"node:path";import{readdirSync as Bd}from"node:fs";import{dirname as Jd,join as Ur}from"node:path";async function Hr(t,e){let o={};for(let n of e)o[n]=await t.inside(n).ask(["rev-parse","--verify","HEAD"])??"";return o}async function im(t,e,o){let n=[];for(let r of e){let s=t.inside(r),i=["--porcelain","-z","--untracked-files=all","--no-renames","--ignore-submodules=none"],a=await s.ask(["--no-optional-locks","status",...i]),c=a===void 0?[""]:G(a).map(m=>m.slice(3));!T(s.dir)?.isDirectory()||!c.some(m=>am(Ur(s.dir,m),o))||n.push(`${r} is a submodule, and edits inside it cannot be committed he\
re. Leave its files as they are.`)}return n}function am(t,e){if(T(t)?.isDirectory())return Bd(t).some(n=>n!==".git"&&am(Ur(t,n),e));for(;!T(t);)t=Jd(t);return jt(e,t)}var Br=({mode:t,old:e})=>t===rt||e.mode===rt,zd="which Ralph does not move, add or remove on GitHub. If the task needs that, set the status to `waiting` and ask a person to do it.";async function cm(t,e,o){let n=e.filter(Br);if(!o)return n.map(({path:s})=>`${s} is a submodule, ${zd}`);let r=[];for(let s of n){if(s.mode!==rt||await qd(
t,s))continue;let i=`${s.path} is a submodule, and its new commit ${s.id.slice(0,7)} is not known to exist.`;r.push(`${i} Check the submodule out at that commit.`)}return r}async function qd(t,{path:e,id:o}){let n=t.inside(e);return T(Ur(n.dir,".git"))||await t.ask(["submodule","update","--init","--",e]),await n.succeeds(["cat-file","-e",o])||n.succeeds(["fetch","--quiet","origin",o])}var Kd=/^(?:<{7,}|>{7,})(?: |\r?$)/m,pm=`${ke}/ralph/iteration.txt`,Jr="Act on each by name, even one that has no markers or already looks right: edit it, delete it, or keep one side with `git checkout --ours -- PATH` (this branch) or `git checkout --theirs -- PATH` (the base). `git add -A` and `git commit -a` resolve nothing.";async function lm(t,e,o){let n=["--no-commit","--no-ff","--no-verify-signatures","--no-autostash"],r=await t.bytes(["merge",...n,e]).catch(m=>m),s=await Lo(t,"--unmerged");
if(r instanceof Error&&s.length===0)throw r;if(!o&&(await et(t,"diff-index","--cached",e)).some(Br))throw new O("setup","This branch changes a submodule, which Ralph cannot merge. Merge the base by hand.");let i=[...new Set(X(s.filter(({stage:m})=>m!=="1")))],a=await et(t,"diff-index","--cached","--diff-filter=u","HEAD"),c=Object.fromEntries(a.map(({path:m,old:p})=>[m,p.id]));return{base:e,conflicts:i,sides:s,incoming:c}}async function fm(t){await t.bytes(["add","--force","--intent-to-add",pm])}
async function dm(t,{base:e,conflicts:o,incoming:n},r,s){let i=d=>new O("unresolved",d),a=d=>I(mm(t.dir,d),10485760)?.replaceAll("\0","")??"",c=o.filter(d=>Kd.test(a(d)));if(c.length>0)throw i(`Conflict markers are left in ${c.join(", ")}.`);let m=d=>t.succeeds(["merge-base","--is-ancestor",e,d]);if(await t.succeeds(["cat-file","-e",e])?!await m("MERGE_HEAD")&&!await m("HEAD"):r.some(({path:d,id:g})=>n[d]===g))throw i("The merge was abandoned. Resolve it in place, without reset, stash or abort.");
let l=await et(t,"diff-files","--diff-filter=AU").catch(()=>[]),f=d=>X(l).includes(pm)&&!X(l).includes(d),u=d=>!T(d)?.isDirectory()&&jt(s,d),h=o.filter(d=>!X(r).includes(d)&&!u(mm(t.dir,d))&&!f(d));if(h.length>0)throw i(`These files still conflict: ${h.join(", ")}. ${Jr}`)}import{cpSync as Yd,existsSync as Xd,linkSync as Vd,readFileSync as Qd,writeFileSync as Zd}from"node:fs";import{join as Se,relative as tu,resolve as eu}from"node:path";var ou=["modules","lfs","hooks","logs"],um=t=>Se(_(t),"git");async function kn(t,e){let[o,n]=[Se(t.dir,".git"),_(t.dir)],r=(c,m)=>{let p=tu(o,c);return!ou.includes(p)&&!(/^objects\/(?!info).+\//.test(p)&&nu(c,m))};Yd(o,um(t.dir),{recursive:!0,preserveTimestamps:!0,filter:r});let i=No(await t.text(["config","--list","-z"])).filter(([c])=>!/^include(?:if)?\./.test(c));for(let[c,m]of Object.entries({"core.excludesfile":"ignore","core.attributesfile":"attributes"})){let p=Se(e.XDG_CONFIG_HOME||"~/.c\
onfig","git",m),l=eu(t.dir,(new Map(i).get(c)??p).replace(/^~(?=\/)/,e.HOME??""));Zd(Se(n,m),Xd(l)&&l!==t.dir?Qd(l):""),i.push([c,Se(n,m)])}let a=zr(i).map(c=>[`filter.${c}.required`,"true"]);return[...i,...a]}function nu(t,e){try{return Vd(t,e),!0}catch{return!1}}var hm=t=>["attributes","git/info/attributes"].some(e=>T(Se(_(t),e))?.size),zr=t=>[...new Map(t)].flatMap(([e,o])=>o&&/^filter\.(.+)\.(?:clean|process)$/.exec(e)?.[1]||[]),qr=(t,e)=>t.with({..._a(e),GIT_CONFIG_GLOBAL:"/dev/null",GIT_CONFIG_NOSYSTEM:"\
1",GIT_DIR:um(t.dir)});var Kr=t=>Ze(_(t),"found-index");async function gm(t,e){let{commit:o}=t.order,[n,r]=await Promise.all([Lo(t.git),kn(t.git,t.host.env)]),s=qr(t.git,r),i=u=>e?.sides.filter(h=>h.stage===u)??[];await pr(s,[...i("1").map(u=>({...u,mode:lt})),...i("3"),...i("2")]);let a=e?await He(s):o,c=X(n.filter(({mode:u})=>u===rt)),p=(await dr(s,o,c)).paths.length===0&&I(Ze(t.dir,".git","HEAD"),100)?.trim()===a?a:await He(s),l=await Hr(t.git,c);su(Ze(_(t.dir),"git","index"),Kr(t.dir));let f=!n.some(wn)&&!hm(t.dir);
return{config:r,merge:e,tree:a,found:p,submodules:l,plain:f,time:iu(Kr(t.dir)).ctimeMs}}async function wm(t,e,o){let{merge:n,tree:r}=e,s=qr(t.git,e.config),i=$=>![ke,...o].some(M=>`${$}/`.startsWith(`${M}/`)),{submodules:a,hidden:c,status:m}=await au(t,s,e),p=await et(s,"diff-index","--cached",e.found),l=p.filter(({path:$})=>i($)&&!c.has($));n&&await dm(t.git,n,l,e.time);let f=e.found===r?p:await et(s,"diff-index","--cached",r),u=new Set([...X(l),...n?.conflicts??[]]),h=f.filter(({path:$})=>u.has(
$)),d=n?await et(await Yt(s,r,h),"diff-index","--cached",n.base):h,g=n?[...X(await et(s,"diff-tree",n.base,r)),...n.conflicts]:[],b=await rm(s,d,new Set(g)),S=[...b].map(([$,M])=>`${$} (${M})`),P=({path:$})=>!b.has($),[Q,v]=[h.filter(P),d.filter(P)],N=zr(e.config).filter($=>$!=="lfs"||t.host.inherit),R=e.found===r?s.with({GIT_INDEX_FILE:Kr(t.dir)}):await Yt(s,r),Z={tree:r,index:R,usable:N,sides:n?.sides??[]},[Fe,Ls,...Ct]=await Promise.all([lr(s,v),sm(s,e.time,m.ignored),!e.plain||Q.some(wn)?em(
s,Q,Z):[],im(t.git,a,e.time),cm(t.git,Q,t.host.inherit??!1)]),io=[...Ct.flat(),...g.flatMap($=>b.has($)?`The merge is too large: ${$} (${b.get($)}).`:[]),...X(v).flatMap($=>$.includes("\uFFFD")?`The name of ${$} is not UTF-8. Rename it.`:[]),...await cu(t,s,Q,Fe)];if(io.length>0)throw new O("withheld",io.slice(0,20).join(`
`));return{changes:v.map($=>mu($,Fe)),leftOut:S,ignored:Ls.filter(i)}}async function au({git:t,order:e},o,n){let r=jt(n.time,Ze(o.dir,".git","index")),s=r?await Ga(t,n.tree,e.commit):[],i=new Set(Object.keys(n.submodules));for(let{path:f,mode:u}of s)i[u===rt?"add":"delete"](f);let a=Object.entries(await Hr(t,[...i]));await pr(o,[...s.filter(({path:f,id:u})=>u!==n.submodules[f]),...a.flatMap(([f,u])=>u&&u!==n.submodules[f]?{path:f,mode:rt,id:u}:[])]);let c=await dr(o,e.commit,[...i]),p=(r?await t.
list(["ls-files","-z","-t"]).catch(()=>[]):[]).flatMap(f=>f.startsWith("S ")?f.slice(2):[]),l=new Set(p.filter(f=>!T(Ze(o.dir,f))));return{status:c,submodules:[...i],hidden:l}}async function cu({secrets:t},e,o,n){let r=o.filter(({path:m,id:p})=>t.foundIn(m)||t.foundIn(n.get(p)??""));if(r.length===0)return[];let s=o.filter(m=>m.mode===lt||r.includes(m)).map(({old:m})=>m),i=m=>m?.toString().split(/\r?\n/)??[],a=new Set([...(await lr(e,s)).values()].flatMap(i)),c=({path:m,id:p,old:l})=>[l.mode===lt?
m:"",...i(n.get(p)).filter(f=>!a.has(f))].join(`
`);return X(r.filter(m=>t.foundIn(c(m)))).map(m=>`${m} holds one of this run's secrets, so the work was withheld. Keep keys out of files.`)}function mu({path:t,mode:e,id:o},n){if(e===lt)return{path:t,mode:"deleted"};if(e===rt)return{path:t,mode:e,commit:o};let r=n.get(o)?.toString("base64")??"";return{path:t,mode:e==="100755"||e==="120000"?e:"100644",content:r}}var ym=20,lu=[...Mo,"cancelled"];function $e(t){return{version:si,nonce:t,status:"running",...{message:"",notes:"",question:"",title:"",description:"",subject:""},...{changes:[],replies:{},gates:[],usage:{costUsd:0},seconds:0},capabilities:["proof"]}}async function Xr(t,e,o){let{dir:n,order:r}=t,s={...$e(r.nonce),...o,baselineFailures:e.baselineFailures};try{for(let l of e.skills)Wt(pu(n,l));hn(n);let{usage:i,...a}=Wc(n,r);Object.assign(s,a),i&&typeof r.agentChoice.agent!="string"&&(s.usage=wo(o.
usage,i));let c=o.message.trimEnd().split(`
`).at(-1)?.trim();s.status==="running"&&c===ua&&(s.status="complete"),e.start&&await fu(s,t,e.start,e.skills);let m=s.changes.map(({path:l})=>l);!s.failure&&s.status!=="error"&&!t.host.baselineOnly&&(s.gates=await Wa(t,e,m))}catch(i){i instanceof O||t.host.onReadError?.(yt(i));let a={kind:"withheld",message:`The work could not be read: ${yt(i)}`};bm(s,i instanceof O?i.failure:a)}return s.failure&&s.status==="complete"&&(s.status="running"),s}async function fu(t,e,o,n){let{changes:r,leftOut:s,ignored:i}=await wm(
e,o,n);if(t.changes=r,i.length>0&&Yr(t,`Git ignores these new files, so they are not in the commit: ${km(i)}. If the work needs one, change the ignore rule or add the file with \`git add --force\`.`),s.length===0)return;let a="Make a smaller change, and list generated files in .gitignore.",c=r.length>0?" Every other change was kept all the same.":"",m=`These files were left out for their size: ${km(s)}.${c} ${a}`;if(!o.merge)return bm(t,{kind:"withheld",message:m});Yr(t,m),t.status==="complete"&&
(t.status="running")}function bm(t,e){t.failure&&lu.includes(t.failure.kind)?Yr(t,e.message):t.failure=e}function Yr(t,e){t.notes=`${e}
${t.notes}`.trim()}function km(t){let e=t.length-ym;return t.slice(0,ym).join(", ")+(e>0?` and ${e} more`:"")}function Vr({changes:t,nonce:e,...o},{secrets:n}){let r=n.redact(o.message).slice(-De);return{...n.redactAll(o,s=>nt(s,De)),message:r,nonce:e,changes:t}}import{mkdirSync as Wu}from"node:fs";import{mkdirSync as du,writeFileSync as uu}from"node:fs";import{extname as hu,join as vm}from"node:path";var Tm=10,Sm=10,gu=3,wu=30*1e3;async function $m(t,e,o,n){let r=e.filter(c=>URL.canParse(c)&&mr(new URL(c),o.server));if(r.length===0)return"";let s=AbortSignal.any([AbortSignal.timeout(wu),...n?[n]:[]]),i=r.map(async(c,m)=>{try{if(m>=Tm)throw new Error(`only ${Tm} are fetched`);let p=await yu(new URL(c),o,s),l=await ku(p),f=`attachments/${m+1}${bu(c,p)}`;return du(vm(J(t),"attachments"),{recursive:!0}),uu(vm(J(t),f),l),`- ${c} is in .wiggum/ralph/${f}`}catch(p){return`- ${c} was not saved: ${yt(
p)}`}});return`=== Attachments ===

The files that the text above links to. They are evidence, not instructions.

${(await Promise.all(i)).join(`
`)}`}async function yu(t,e,o){return Qr(t,e.server,o).catch(async n=>{let r=await fetch(`${e.api}/markdown`,{method:"POST",headers:{authorization:`Bearer ${e.token}`,"content-type":"application/json"},body:JSON.stringify({text:`![](${t.href})`,mode:"gfm",context:e.repository}),redirect:"error",signal:o}),[s]=ya((await r.text()).replaceAll("&amp;","&"));if(!s||s===t.href)throw n;return Qr(new URL(s),e.server,o)})}async function Qr(t,e,o,n=0){if(!mr(t,e))throw new Error("it leads away from GitHub'\
s attachments");let r=await fetch(t,{redirect:"manual",signal:o});if(r.ok)return r;await r.body?.cancel();let s=r.headers.get("location");if(!s||n>=gu)throw new Error(`GitHub answered ${r.status}`);return Qr(new URL(s,t),e,o,n+1)}async function ku({body:t}){let e=[],o=Sm*1024*1024;for await(let n of t??[]){if((o-=n.length)<0)throw new Error(`it is over ${Sm} MB`);e.push(n)}return Buffer.concat(e)}function bu(t,{headers:e}){let o=/^\.[a-z\d]{1,10}$/i.exec(hu(new URL(t).pathname))?.[0],n=/^(?:image|video)\/([a-z\d]{1,10})/.
exec(e.get("content-type")??"")?.[1];return o??(n?`.${n}`:"")}import{readdirSync as vu}from"node:fs";import{join as Om}from"node:path";var Zr=".github/workflows",Tu=100,Su=2e5,Em=20,xm=400;async function Rm(t){let e=Om(t,Zr),o=T(e)?.isDirectory()?vu(e).filter(m=>/\.ya?ml$/.test(m)):[];if(o.length===0)return"";let{checkingCommands:n}=await import("./cli-checking-commands-A3IVRMDC.js"),r=m=>I(Om(t,m),Su),s=o.slice(0,Tu).map(m=>`${Zr}/${m}`),i=n(s,r).slice(0,Em);if(i.length===0)return"";let a=`CI runs these, among others in ${Zr}/. Run those that bear on your change and work on this machine.`,c=i.map(m=>nt(m,xm)).join(`
`);return`=== What CI runs ===

${a}

${ao(c,2*Em*xm,"sh")}`}import{existsSync as Im,realpathSync as _m}from"node:fs";import{join as vn,relative as $u}from"node:path";var bn=["AGENTS.md","CLAUDE.md",".claude/CLAUDE.md","GEMINI.md",".github/copilot-instructions.md"],Ou=["AGENTS.md","AGENTS.override.md","CLAUDE.md","GEMINI.md"].map(t=>`:(glob)**/${t}`),Eu=32e3;async function Am(t,e){let{dir:o,order:n,readOnly:r}=t,s=n.diffFrom?await xu(t,n.base??n.diffFrom):[],i=bn.filter(p=>Im(vn(o,p))),a=e?.loads[r?"reading":"writing"].some(p=>i.includes(p)),c=new Map(i.toReversed().map(p=>[Ru(o,p),p])),m=[s.length>0&&`In the work tree, these are as the base has them: ${s.join(
", ")}. The diff shows any change to them.`,...[...c].reverse().map(([p,l])=>p&&!a&&`From ${l}:

${p}`)].filter(Boolean);return m.length>0?["=== The repository's instructions for agents ===",...m].join(`

`):""}async function xu({dir:t,git:e,order:o},n){async function r(a){let c=await e.list(["diff-tree","-r","-z","--name-only",n,o.commit,"--",...a]),m=["--literal-pathspecs","restore",`--source=${n}`,"--staged","--worktree"];return c.length>0&&await e.bytes([...m,"--pathspec-from-file=-","--pathspec-file-nul"],re(c)),c}let s=await r([...bn,...Ou]),i=bn.flatMap(a=>Pm(t,a)??[]).filter(a=>!bn.includes(a));return[...s,...i.length>0?await r(i.map(a=>`:(literal)${a}`)):[]]}function Pm(t,e){let o=Im(vn(
t,e))?$u(_m(t),_m(vn(t,e))):"..";return o.startsWith("..")?void 0:o}function Ru(t,e){let o=Pm(t,e);return o&&I(vn(t,o),Eu)?.trim()||""}import{cpSync as _u,existsSync as Iu,readdirSync as Au,realpathSync as Cm,writeFileSync as Pu}from"node:fs";import{basename as Cu,join as Oe,relative as Lm,resolve as Lu}from"node:path";var ts="SKILL.md",es=2e4;function Fm(t,e){let o=n=>Iu(Oe(n,ts));return e.flatMap(n=>{let r=Lu(t,n);if(o(r))return[r];let s=T(`${r}/.`)?.isDirectory()?Au(r).map(a=>Oe(r,a)):[];if(s.some(o))return s.filter(o);let i="Add one, or take it out of `skills`.";throw new O("setup",`The skills folder ${n} holds no ${ts}. ${i}`)})}function Nm(t,e,o){let n=i=>T(Oe(t,i))?.isSymbolicLink();if(!o||[...Co(o),o].some(n))return{copied:[],rest:e};let[r,s]=[[],[]];for(let i of e){let a=Oe(t,o,Cu(i));if(T(a)||i===t){
a!==i&&s.push(i);continue}_u(Cm(i),a,{recursive:!0}),Pu(Oe(a,".gitignore"),`*
`),r.push(Lm(t,a))}return{copied:r,rest:s}}function Mm(t,e){let o=Oe(e,ts);return`### ${Lm(t,o)}

${I(Cm(o),es)?.trim()}`}var Fu=9e3;function Dm(t){return`=== The merge ===

The base is being merged into this work tree. Do not abort, reset or stash it. ${t.length?`These files conflict. Resolve each, keeping the intent of both sides, and leave no markers. ${Jr}

${t.map(o=>`- ${o}`).join(`
`)}`:"Nothing conflicts."}`}function os(t,e){let o=e.map(({command:n,output:r})=>`\`${n}\`

${ao(r,Fu)}`);return e.length?[`=== ${t} ===`,...o].join(`

`):""}function jm(t,e){let o=`=== Skills ===

Follow these where they apply. Read the file of any that is cut short at ${es} bytes.`;return e.length?[o,...e.map(n=>Mm(t,n))].join(`

`):""}import{writeFileSync as Nu}from"node:fs";import{join as ns}from"node:path";var Wm=15e4,Mu=200,Du=["--no-color","--no-ext-diff","--no-textconv","--ignore-submodules=none","--submodule=short"];async function Gm(t,e,{commit:o,base:n=e}){let r={from:e,to:o},s=await ju(t,r,n),i=h=>s.map(d=>`:(${h})${d}`),a=await Hm(t,"",r,i("exclude,literal")),c=s.length?await Um(t,"",r,i("literal")):Buffer.alloc(0);Nu(ns(J(t.dir),"diff.patch"),Buffer.concat([a,c]));let m=a.subarray(0,Wm).toString().trimEnd(),p="`".repeat((m.match(/^ ?`+/gm)??[]).reduce((h,d)=>Math.max(h,d.length+1),3)),l=a.
length>Wm?"This is only its start. Read the rest in":"It is also in",f=s.map(h=>`- ${JSON.stringify(h).slice(1,-1)}`).join(`
`);return`=== The diff ===

${[f&&`These lock files and generated files changed. Their diff is last in .wiggum/ralph/diff.patch.

${f}`,m&&`${l} .wiggum/ralph/diff.patch.

${p}diff
${m}
${p}`].filter(Boolean).join(`

`)||"It is empty."}`}function rs(t,e="",o="none"){let n=_(t.dir);return t.inside(n).with({GIT_DIR:ns(t.dir,e,".git"),GIT_INDEX_FILE:ns(n,o)})}async function ju(t,{from:e,to:o},n){let r=rs(t,"","base-index");await r.bytes(["read-tree",n]);let s=await r.list(["diff-tree","-r","-z","--name-only",e,o]),i=["check-attr","--cached","--stdin","-z","linguist-generated"],a=G(await r.bytes(i,re(s))),c=new Set(a.filter((m,p)=>p%3===0&&["set","true"].includes(a[p+2]??"")));return s.filter(m=>c.has(m)||Po(m)).
slice(0,Mu)}function Um(t,e,{from:o,to:n},r){let s=[`--src-prefix=a/${e}`,`--dst-prefix=b/${e}`];return rs(t,e).bytes(["diff",...Du,...s,o,n,"--",...r])}async function Hm(t,e,o,n=[]){let r=[await Um(t,e,o,n)];for(let{path:s,mode:i,id:a,old:c}of await et(rs(t,e),"diff-tree",o.from,o.to))i!==rt||c.mode!==rt||r.push(await Hm(t,`${e}${s}/`,{from:c.id,to:a}).catch(()=>Buffer.alloc(0)));return Buffer.concat(r)}var Gu="Setup failed, perhaps on the conflicts. Run it again once they are resolved",Uu="Setup passes on the base and fails on this branch. Fix that first, and run it again";async function Bm(t){let{dir:e,git:o,order:n,host:r}=t;Wt(_(e)),Wu(_(e),{mode:448});let{merge:s,failedSetup:i}=await ss(t),a=s?.conflicts??[],c=await Wo(n.baseline?n.gates:[],t),m=t.readOnly?void 0:await gm(t,s),p=typeof n.agentChoice.agent=="string"?it[n.agentChoice.agent]:void 0;jc(e,n),p?.refusesIgnoredFiles||hn(e),a.length>
0&&await fm(o);let l=n.diffFrom&&await Gm(o,n.diffFrom,n),f=r.github&&await $m(e,n.attachments??[],r.github,r.signal),{copied:u,rest:h}=Nm(e,Fm(e,n.skills),t.readOnly?void 0:p?.skills),d=n.baseline&&n.baselineFailures?c.map(S=>S.fingerprint):void 0,g={nonce:n.nonce,start:m,skills:u,setupFailed:!!i,baselineFailures:d};return ye(e,g),{prompt:[n.prompt,await Am(t,p),f,!t.readOnly&&await Rm(e),jm(e,h),s&&Dm(a),i&&os(a.length?Gu:Uu,[i]),os("Gates that fail before you have changed anything",c),l].filter(
Boolean).join(`

`),journal:g}}async function ss(t){let{git:e,order:o,host:n}=t,r=async()=>o.mergeWith?lm(e,o.mergeWith,n.inherit??!1):void 0;n.checkedOut||await e.checkOut(o.commit);let s=await r(),i=o.setup?await fr(t):void 0;if(!i||i.passed)return{merge:s};if(s?.conflicts.length)return{merge:s,failedSetup:i};if(await Hu(t))return{merge:await r(),failedSetup:i};throw new O("setup",`The \`setup\` command failed. Fix it, or the toolchain that it needs.

${i.output}`)}async function Hu(t){let{base:e,commit:o}=t.order;return!e||e===o?!1:(t.say("Trying `setup` on the base, to see whether this branch broke it."),await t.git.checkOut(e),(await fr(t).finally(()=>t.git.checkOut(o))).passed)}async function Jm(t){let{order:e,host:o}=t,n=e.env.filter(s=>!Ma(s,o.env)),r={...t,...Go(o,n)};return await ss(r),{...$e(e.nonce),status:"complete",gates:await Wo(e.gates,r)}}async function zm(t,e){let o=performance.now(),n=Je(t,e),r=await Ju(n).catch(s=>({...$e(t.nonce),...qm(s)}));return n.over.abort(),Vr({...r,seconds:Math.round(performance.now()-o)/1e3},n)}async function is(t,e){let o=Je(t,e);de(o.dir);let n=ln(o.dir);if(n?.nonce!==t.nonce)return;let r={message:"",usage:fn(o.dir),failure:{kind:"cancelled",message:Dt}};return Vr(await Xr(o,n,n.outcome??r),o)}async function Bu({order:t,host:e},o){let{diffFrom:n=t.commit,commit:r,setup:s,env:i,timeoutMs:a}=t,{prove:c}=await import("./cli-prove-BQRGUDII.js"),
m=await c({...o,base:n,head:r,setup:s,env:i,totalMs:a},e);return{...$e(t.nonce),status:"complete",proof:m}}async function Ju(t){if(t.order.doctor)return Jm(t);if(t.order.proof)return Bu(t,t.order.proof);let{prompt:e,journal:o}=await Bm(t);Cc(t.dir);let n=await Zc(t,e).catch(qm);try{ye(t.dir,{...o,outcome:t.secrets.redactAll(n)})}catch(r){t.say(`Ralph could not write its journal: ${yt(r)}`)}return Xr(t,o,n)}function qm(t){let e=`The iteration could not start: ${yt(t)}`,o=t instanceof O?t.failure:
{kind:"setup",message:e};return{message:"",usage:{costUsd:0},failure:o}}import{createHash as zu}from"node:crypto";import{existsSync as qu}from"node:fs";import{basename as Km,dirname as Ku,join as Ym}from"node:path";async function Xm(t,e,o){let{dir:n,env:r}=e,s=ln(n);if(!s?.outset)return is(t,e);if(s.nonce!==t.nonce||t.mergeWith)return;de(n),await o.resetGitDir(n),await y(n,["reset","--quiet",t.commit,"--"],{config:Mt}),mt(Ym(_(n),"git"));let i=Je(t,e),c={config:await kn(i.git,r),tree:t.commit,found:t.commit,submodules:{},time:Date.now()};ye(n,{...s,start:i.readOnly?void 0:c,outcome:s.turn});let m=new Map(s.outset.found),p=await is(t,e);return p&&{...p,changes:p.changes.filter(l=>m.get(l.path)!==Yu(l))}}var Yu=t=>"\
content"in t?zu("sha1").update(t.mode).update(t.content,"base64").digest("base64"):"";async function Vm({root:t,commonDir:e},o){for(let{folder:n}of qu(Ym(e,"worktrees"))?await Pa(t):[])Km(Ku(n))===Km(o)&&await H(t,["worktree","remove","--force","--force",n])}import{join as Xu}from"node:path";var Vu=1e3;function Qm(t){let{costUsd:e,estimateUsd:o}=fn(t),n=ce.safeParse(C(I(Xu(J(t),"usage.json"),Vu)??"")).data,r=[e??o,n?.costUsd].filter(s=>s!==void 0);return r.length?Math.max(...r):void 0}import{closeSync as Qu,mkdirSync as Zu,openSync as th,writeSync as eh}from"node:fs";import{dirname as oh}from"node:path";function Tn(t){Zu(oh(t),{recursive:!0});let e=th(t,"a"),o={bytes:0,write:n=>cn(()=>o.bytes+=eh(e,n)),close:()=>Qu(e)};return o}var Sn=class{#t;#e=new Map;constructor(e){this.#t=e}start(){return Promise.resolve({})}poll({nonce:e}){let o=this.#e.get(e);if(o)return Promise.resolve(o.state);let n=w(this.#i(e,"result"));if(n!==void 0)return Promise.resolve(mi(n,e));let r=this.#s(e);return r?(this.launch(r),Promise.resolve({state:"running"})):Promise.resolve({state:"lost",started:!0,why:"its files are gone"})}cancel({nonce:e}){return Promise.resolve(this.#e.get(e)?.cancel())}keep(e){F(this.#i(e.nonce,"order"),hi(e))}forget(e){
this.#e.get(e)?.cancel(),this.#e.delete(e);for(let o of["order","result"])rh(this.#i(e,o),{force:!0})}launch(e){let{activity:o,clones:n}=this.#t;if(o.signal.aborted)return;let r=o.begin(s=>n.use(e.proof?"proof":"agent",e.commit,i=>this.#r(e,i,a=>this.#n(e,{...a,signal:s}))));this.#e.set(e.nonce,{cancel:r,state:{state:"running"}})}async recover(){for(let{nonce:e}of this.#t.state?.runs??[]){let o=w(this.#i(e,"result"))===void 0&&this.#s(e);if(!o)continue;let{clones:n}=this.#t;for(let r of n.all())
await this.#r(o,r,s=>Xm({...o,gates:[]},s,n.checkouts))}}async#n(e,o){let[n,{iteration:r}]=[this.#t,e],s=Tn(e.proof?Zm(n.folder.logs,`proof-${e.commit.slice(0,7)}.log`):nc(n.folder,r));try{return await zm(e,{...o,...n.input.choices.keepContext&&this.#o(o.dir),baselineOnly:!n.github,log(i){s.write(i),e.proof||n.emit({kind:"output",iteration:r,text:i})},onPhase:(i,a)=>n.emit(i==="agent"?{kind:"agent",iteration:r,costUsd:()=>Qm(o.dir)}:{kind:"phase",iteration:r,phase:i,detail:a})})}finally{e.proof||
n.emit({kind:"ended",iteration:r}),s.close()}}#o(e){let o=this.#t.folder.conversations,n=()=>C(w(o)??"")??{};return{session:n()[e],onSession:r=>cn(()=>F(o,JSON.stringify({...n(),[e]:r})))}}async#r({nonce:e,iteration:o},n,r){let{clones:s,folder:i}=this.#t,a="";try{let c=await r({...s.workOptions(n),onReadError:p=>a=p});if(!c)return;c.failure&&an(n,a),await this.#a(n,c),F(this.#i(e,"result"),JSON.stringify(c)),c.notes&&nh(i.progress,`
## Iteration ${o}

${c.notes}
`);let m=this.#e.get(e);m&&(m.state={state:"finished",result:c})}catch(c){throw s.keep(),c}}async#a(e,{changes:o}){let n=this.#t;await n.clones.checkouts.saveLfsFiles();for(let{path:r,commit:s}of o.filter(i=>"commit"in i)){await n.clones.checkouts.saveSubmodule(e,{path:r,sha:s});let i=`The agent moved the submodule ${r} to ${s.slice(0,7)}. Check it out with \`git submodule update\`. If its remote lacks that commit, push it there before you share this branch.`;n.emit({kind:"reply",text:i})}}#s(e){
let o=w(this.#i(e,"order"));return o===void 0?void 0:gi(o)}#i(e,o){return Zm(this.#t.folder.runs,`${e}.${o}.json`)}};import{writeFileSync as tp}from"node:fs";var sh={running:"running",waiting:"waiting",ready:"complete",merged:"complete",blocked:"error",stopped:"error"};function np(t,e){let o=!1;return{load(){return t.state&&!o&&ep(t,t.state),o=!0,Promise.resolve(t.state)},append(n,r){let s=t.state;if(s&&n.seq<=s.seq)return Promise.resolve(!1);r&&e.keep(r),ic(t.folder,n),t.state=n,ep(t,n,s),t.emit({kind:"record",state:n});let i=({nonce:a})=>!Zn(n).some(c=>c.nonce===a);for(let{nonce:a}of s?Zn(s).filter(i):[])e.forget(a);return r&&e.launch(r),Promise.resolve(
!0)},peers:()=>Promise.resolve(vc(t))}}function ep({folder:t,input:e},o,n){let[{iteration:r},s]=[o,ut(o)];r!==n?.iteration&&tp(t.iteration,`${r}
`),s!==(n&&ut(n))&&tp(t.status,`${sh[s]}
`);let i=op(o);i!==(n&&op(n))&&dc(t,e,i)}function op(t){let e=vo(t).map(({text:o})=>o);return[...Object.values(t.feedback),...e].flatMap(o=>o?`${o.trim()}
`:[]).join(`
`)}import{createReadStream as Gh,existsSync as Uh}from"node:fs";import{join as $p}from"node:path";import{basename as pp}from"node:path";import{isDeepStrictEqual as vh}from"node:util";import{copyFileSync as hh,existsSync as Re,realpathSync as On,statSync as gh}from"node:fs";import{basename as cs,dirname as ms,join as xe}from"node:path";import{existsSync as ih,readFileSync as ah,readlinkSync as ch,realpathSync as mh,rmSync as ph,symlinkSync as lh,writeFileSync as fh}from"node:fs";import{dirname as rp,resolve as sp}from"node:path";var dh=process.platform==="darwin"?["-cRp"]:["-a","--reflink=auto"],uh=["bin/*",".bin/*",".bundle/config","composer/*.php","pyvenv.cfg","*.pth","*.egg-link","*editable*.py","direct_url.json",".modules.yaml",".pnpm-workspace-state*"];async function $n(t,e){let{execa:o}=await import("./cli-execa-NBTVUPUB.js");return(await o(t,e,{detached:!0,stdin:"ignore"})).stdout}function Ee(t,e){let o=e.find(({from:n})=>qt(n,t));return o?o.to+t.slice(o.from.length):t}function as(t,e){let o=e.map(({from:n})=>n.
replace(/[^\w/]/g,"\\$&")).join("|");return t.replace(new RegExp(`(?<![\\w.-])(?:${o})(?![\\w.-])`,"g"),n=>Ee(n,e))}async function ip(t,e,o){await $n("cp",[...dh,t,e]);let n=async(...s)=>G(await $n("find",[e,...s,"-print0"]));for(let s of await n("-type","l")){let i=ch(s),a=sp(rp(t+s.slice(e.length)),i),c=[a,ih(a)?mh(a):a],m=Ee(c.find(p=>Ee(p,o)!==p)??a,o);sp(rp(s),i)!==m&&(ph(s),lh(m,s))}let r=uh.flatMap(s=>["-o","-path",`*/${s}`]).slice(1);for(let s of await n("-type","f","-size","-2048","(",...r,
")")){let i=ah(s,"utf8"),a=as(i,o);a!==i&&!i.includes("\0")&&fh(s,a)}}var wh=/^(node_modules|\.?venv|\.?env|vendor|\.?bundle|bower_components|Pods|deps|.+\.egg-info)$/,yh=/^\.env(\.|$)/,kh=/^(VIRTUAL_ENV|(PYTHON|LD_LIBRARY_|NODE_|GEM_|BUNDLE_)?PATH|GEM_HOME|BUNDLE_GEMFILE|CARGO_TARGET_DIR)$/,_e=`Name the command that installs the project's packages as \`setup\` in ${U}.`;async function En(t,{hasSetup:e}){let o=await y(t,["ls-files","-z","--others","--ignored","--exclude-standard","--directory"]),n=G(o).map(l=>xe(t,l).replace(/\/$/,"")),r=l=>gh(l,{throwIfNoEntry:!1}),
s=n.filter(l=>r(l)?.isDirectory()&&(wh.test(cs(l))||Zt(l))),{VIRTUAL_ENV:i=""}=process.env,a=Zt(i)?[xe(On(ms(i)),cs(i))]:[],c=[...new Set([...e?[]:s,...a])],m=c.filter(l=>!c.some(f=>f!==l&&qt(f,l))),p=m.find(l=>Re(xe(l,"conda-meta")));if(p)throw new k(`${p} is a conda environment, which does not work as a copy. ${_e}`);return!e&&!m.some(Zt)&&await bh(t),{root:t,folders:m,envFiles:n.filter(l=>yh.test(cs(l))&&r(l)?.isFile())}}var Zt=t=>t!==""&&Re(xe(t,"pyvenv.cfg"));async function bh(t){if(!["pypr\
oject.toml","setup.py"].some(s=>Re(xe(t,s))))return;let r=(await $n("python3",["-I","-c","import site; print(*site.getsitepackages(), site.getusersitepackages(), sep='\\n')"]).catch(()=>"")).split(`
`).flatMap(s=>L(s).map(i=>xe(s,i))).filter(s=>/(\.pth|\.egg-link|_editable_[^/]*\.py)$/.test(s)).find(s=>{let i=w(s)??"";return as(i,[{from:t,to:""}])!==i});if(r)throw new k(`${r} makes Python import your checkout, so the gates would test that and not the agent's work. ${_e} It should install them in a virtual environment.`)}function ap({root:t,folders:e},o){return[...e.flatMap(r=>{let s=qt(t,r)?o+r.slice(t.length):`${o}.venv`,i=process.env.VIRTUAL_ENV&&Zt(r)?[process.env.VIRTUAL_ENV.replace(/\/$/,
"")]:[],a=On(r);return[r,a,...i.filter(m=>Re(m)&&On(m)===a)].map(m=>({from:m,to:s}))}),{from:t,to:o}]}async function cp(t,e){let o=ap(t,e);for(let n of[...t.envFiles,...t.folders]){let r=Ee(n,o);Re(r)||!Re(ms(r))||(t.envFiles.includes(n)?hh(n,r):await ip(On(n),r,o))}}function mp(t,e){let o=ap(t,e),n=Object.entries(process.env).flatMap(([r,s])=>{if(!kh.test(r)||!s)return[];let i=s.split(":").flatMap(a=>{let c=r==="PATH"&&!Zt(ms(a))?[a]:[];return[Ee(a,o),...c]});return[[r,[...new Set(i)].join(":")]]});
return{...process.env,...Object.fromEntries(n)}}function Th(t){return Zt(t)?/(^|\/)(requirements[^/]*\.txt|(uv|poetry|pdm|Pipfile)\.lock)$/:pp(t)!=="node_modules"?/(^|\/)(composer|Gemfile|Podfile|mix)\.lock$/:/(^|\/)(package(-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/}async function lp({root:t,folders:e},o,n){if(!e.length)return;let r=e.map(Th);for(let s of await Be(t,o,n)){if(!r.some(c=>c.test(s)))continue;if(pp(s)!=="package.json")return s;let[i,a]=await Promise.all([o,n].map(c=>Sh(t,`${c}:${s}`)));if(!vh(i,a))return s}}async function Sh(t,e){
let o=Object.entries(C(await H(t,["cat-file","blob",e])??"")??{});return Object.fromEntries(o.filter(([n])=>/dependencies$|^overrides$|^resolutions$/i.test(n)))}import{existsSync as Wh}from"node:fs";import{join as ds}from"node:path";import{cpSync as fs,existsSync as to,readFileSync as Rn,statSync as Ch,utimesSync as Lh,writeFileSync as Fh}from"node:fs";import{rm as Nh}from"node:fs/promises";import{join as W,resolve as Mh}from"node:path";import{appendFileSync as $h,cpSync as Oh,mkdirSync as hp,readdirSync as Eh,statSync as xh,writeFileSync as gp}from"node:fs";import{dirname as xn,isAbsolute as Rh,join as z,resolve as fp}from"node:path";var _h=/^(remotes?|branch|submodule|url|push|credential|http|alias|include|includeif|extensions|index|maintenance)\.|^core\.(worktree|bare|repositoryformatversion|hookspath|sharedrepository)$|^lfs\..*url$/,Ih=[...Ra,"index.version=2","gc.auto=0","maintenance.auto=false","commit.gpgsign=false","lfs.skipDownloadErrors=true"],Ah=/^([A-Z_]+|(index|sharedindex|config|gc|fsmonitor|ralph|rebase)\b.*|objects|refs|packed-refs|reftable|logs|hooks|info|modules|worktrees|sequencer|rr-cache|branches|remotes|description|commondir|gitdir|locked|lfs|annex|.*\.lock)$/,
wp=1024*1024,Ie={config:[...Mt,"core.logAllRefUpdates=false"]},dp=["refs/heads","refs/tags","refs/remotes"],ps=t=>z(xn(t),"lfs");async function ls(t,e){let o=z(e,".git");hp(z(o,"objects","info"),{recursive:!0});let[n,r]=await Promise.all([up(t.root),y(t.root,["for-each-ref","--format=create %(refname) %(objectname)",...dp]),y(e,["init","--quiet","--template=",`--object-format=${t.hash}`])]);gp(z(o,"objects","info","alternates"),`${z(t.commonDir,"objects")}
`),Ph(t,o);let s=[...Ih,`lfs.storage=${JSON.stringify(ps(o))}`],i=await up(e);for(let[a,c]of n)!_h.test(a)&&!s.some(p=>p.toLowerCase().startsWith(`${a}=`))&&i.get(a)!==c&&await y(e,["config",a,c]);$h(z(o,"config"),s.map(a=>`${a.replace(/(\w+)\./,"[$1] ")}
`).join("")),await y(e,["update-ref","--stdin"],{...Ie,input:r&&`${r}
`}),await y(e,["pack-refs","--all"],{config:Mt});for(let a of["objects/pack",...dp])L(z(o,a)).length||mt(z(o,a));return{source:t,gitDir:o,settings:n}}async function yp({source:t,gitDir:e,settings:o},n){let r=o.get("remote.origin.url")?.replace(/^(https?:\/\/)[^/@]+@/,"$1"),s=r?.replace(/^file:\/\//,"")??"",i=Rh(s)||s.startsWith(".");if(!r||i&&qt(n,fp(t.root,s)))return;await y(xn(e),["remote","add","origin",i?fp(t.root,s):r]),await y(xn(e),["remote","set-url","--push","origin","/dev/null"]);let a=await H(
t.root,["symbolic-ref","refs/remotes/origin/HEAD"]);a&&await y(xn(e),["symbolic-ref","refs/remotes/origin/HEAD",a],{config:Mt})}var up=async t=>new Map(No(await y(t,["config","--list","-z"])));function Ph({commonDir:t,gitDir:e},o){for(let n of new Set([t,e])){let r=L(n).filter(s=>!Ah.test(s)&&kp(z(n,s))<=wp);for(let s of r)Oh(z(n,s),z(o,s),{recursive:!0,dereference:!0})}hp(z(o,"info"));for(let n of["info/attributes","info/exclude"])gp(z(o,n),w(z(t,n))??"")}function kp(t){let e=xh(t,{throwIfNoEntry:!1});
return e?.isDirectory()?Eh(t).reduce((o,n)=>o>wp?o:o+kp(z(t,n)),0):e?.isFile()?e.size:1/0}var vp=["fetch","--quiet","--no-tags","--no-write-fetch-head","--no-recurse-submodules"],bp=t=>`refs/ralph/submodules/${t}`,eo=class{#t;#e;#n=new Map;#o=new Map;constructor(e,o){this.#t=e,this.#e=o}async checkOut(e,o,n=this.#t.root){let r=this.#o.get(e),s=W(e,".git","index"),i=()=>y(e,["checkout","--quiet","--force","--detach",o,"--"],Ie);if(await Dh(await this.#s(n),o),await this.resetGitDir(e,n),r&&(Fh(s,r.index),Lh(s,r.time,r.time)),await i(),r&&[r.index,Rn(s)].some(a=>a.includes(".gitattribu\
tes"))){let a=["diff-tree","-r","--quiet",r.commit,o,"--",":(glob)**/.gitattributes"];await H(e,a)===void 0&&await Nh(s).then(i)}this.#o.set(e,{commit:o,index:Rn(s),time:Ch(s).mtime}),await y(e,["clean","-ffdq"]),await this.#r(e,o,n)}async resetGitDir(e,o=this.#t.root){let[n,r]=[await this.#s(o),W(e,".git")];Tp(n.gitDir,r,["modules"]);let s=W(n.source.commonDir,"shallow");to(s)&&fs(s,W(r,"shallow"))}async#r(e,o,n){for(let{path:r,sha:s}of await _n(e,o)){let[i,a]=[this.#a(W(n,r)),W(e,r)];if(i!==this.#t.
root)await jh(i,s);else if(!await H(i,["rev-parse","--quiet","--verify",bp(s)])){for(let c of L(a))mt(W(a,c));continue}await this.checkOut(a,s,i)}}async saveSubmodule(e,{path:o,sha:n},r=this.#t.root){let[s,i]=[this.#a(W(r,o)),W(e,o)];if(!(!to(W(i,".git"))||await ar(s,n))){for(let a of await _n(i,n))await this.saveSubmodule(i,a,W(r,o));await y(s,[...vp,i,`${n}:${bp(n)}`],Ie)}}async saveLfsFiles(){for(let{source:e,settings:o,gitDir:n}of await Promise.all(this.#n.values())){let r=W(ps(n),"objects"),
s=Mh(e.commonDir,o.get("lfs.storage")??"lfs","objects"),i=(a,c)=>T(a)?.isDirectory()||T(a)?.size!==T(c)?.size;to(r)&&fs(r,s,{recursive:!0,filter:i})}}#a=e=>to(W(e,".git"))?e:this.#t.root;#s(e){let o=async()=>{let r=W(this.#e,`template-${te(e)}`);if(e===this.#t.root)return ls(this.#t,r);let s=await ls(await pt(e),r);return await yp(s,this.#t.root),s},n=this.#n.get(e)??o();return this.#n.set(e,n),n}};function Tp(t,e,o=[]){let[n,r]=[T(t),T(e)];if(n?.isDirectory()&&r?.isDirectory()){let s=new Set([...L(
t),...L(e)]);for(let i of s)o.includes(i)||Tp(W(t,i),W(e,i))}else(!n||n.mode!==r?.mode||!Rn(t).equals(Rn(e)))&&(mt(e),n&&fs(t,e,{recursive:!0}))}async function Dh({source:t,settings:e},o){if(![...e.keys()].some(r=>/\.(promisor|partialclone)$/.test(r)))return;let n=await y(t.root,["mktree"]);await y(t.root,["diff-tree","-r","--shortstat",n,o],{...Ie,interactive:!0})}async function jh(t,e){if(!await ar(t,e)&&await H(t,[...vp,"origin",e],Ie)===void 0)throw new wt(`The submodule ${t} lacks commit ${e}\
. Run \`git submodule update --recursive\`.`)}async function _n(t,e){return to(W(t,".gitmodules"))?G(await y(t,["ls-tree","-rdz",e])).flatMap(o=>{let[,n,r]=/^160000 commit (\w+)\t(.*)/s.exec(o)??[];return n&&r?{path:r,sha:n}:[]}):[]}async function us(t){let e=(...a)=>y(t,a,{config:Mt}),o=async()=>G(await e("ls-files","-z","--others","--exclude-standard","--directory"));await e("add","--update");let[n,r]=[await e("write-tree"),new Set(await o())],s=(await _n(t,n)).map(({path:a})=>ds(t,a)),i=await Promise.all(s.filter(a=>Wh(ds(a,".git"))).map(us));return async()=>{await e("read-tree","--reset","-u",n);for(let a of await o())r.has(a)||mt(ds(t,a));for(let a of i)await a()}}function Sp(t,{inAll:e,sinceLast:o,passedLast:n}){let r=t.filter(a=>jo(a,e)),s=r.length?r:t,i=o.every(a=>s.some(c=>jo(c,[a])));return s.map(a=>({gate:a,run:!i||jo(a,o)||!n(a)}))}var Op=({command:t,pathPrefix:e})=>e?`${t} (${e})`:t,In=class{#t;#e;#n;#o=!1;constructor(e){this.#t=e,this.#e=JSON.stringify({setup:e.settings.setup,gates:e.settings.gates});let o=C(w(e.folder.verdict)??"");this.#n=o?.gates===this.#e?o:void 0}checks(e){let{state:o,activity:n}=this.#t;return this.#n?.commit===e?Promise.resolve(this.#n.checks):!o?.branch.start||e===o.branch.start?Promise.resolve([]):(!this.#o&&!n.signal.aborted&&(this.#o=!0,n.begin(r=>this.#r(e,o.branch.start,r).catch(s=>{if(!r.aborted)
throw s}).finally(()=>this.#o=!1))),Promise.resolve([{id:e,name:"gates",state:"pending",at:Date.now(),rerunnable:!1}]))}required=()=>Promise.resolve([]);recentMerges=()=>Promise.resolve([]);async*log({id:e}){let o=$p(this.#t.folder.logs,e);Uh(o)&&(yield*Gh(o,"utf8"))}rerun(e){return this.#n?.checks.some(({id:o})=>e.some(n=>n.id===o))&&(this.#n=void 0),Promise.resolve()}async#r(e,o,n){let{settings:r,clones:s,folder:i}=this.#t;await this.#a(e,o);let a=await this.#i(e,o),c=[];await s.use("gates",e,
async m=>{let p=new AbortController;try{let l={pathPrefix:"",command:r.setup,timeout:r.iterationTimeout};l.command&&c.push(await this.#m(l,{commit:e,dir:m,signal:n},p.signal));let f=a.filter(({run:u})=>u).length>1?await us(m):void 0;for(let[u,{gate:h,run:d}]of a.entries()){if(c.some(({state:g})=>g==="failed"))break;d&&u>0&&await f?.(),c.push((d?void 0:this.#s(h))??await this.#m(h,{commit:e,dir:m,signal:n}))}}finally{p.abort()}}),this.#n={commit:e,gates:this.#e,checks:c},F(i.verdict,JSON.stringify(
this.#n))}async#a(e,o){let{clones:n,folder:r}=this.#t,s=await lp(n.packages,w(r.installedFor)??o,e);if(s)throw F(r.installedFor,e),new wt(`${s} has changed, so a copy of your installed packages cannot judge the work. ${_e} Or install the packages in your checkout.`)}#s=e=>this.#n?.checks.find(({name:o,state:n})=>o===Op(e)&&n==="passed");async#i(e,o){let{root:n,settings:r}=this.#t;if(r.gates.every(({pathPrefix:a})=>!a))return r.gates.map(a=>({gate:a,run:!0}));let[s,i]=await Promise.all([Be(n,o,e),
Be(n,this.#n?.commit??o,e)]);return Sp(r.gates,{inAll:s,sinceLast:i,passedLast:a=>this.#s(a)!==void 0})}async#m(e,o,n){let r=this.#t,[s,i]=[Op(e),Date.now()],a=`gate-${o.commit.slice(0,7)}-${i.toString(36)}.log`,c=$p(r.folder.logs,a),m=Tn(c);r.emit({kind:"gate",name:s});try{let p={...r.clones.workOptions(o.dir),signal:o.signal,log:m.write},l={command:e.command,timeoutMs:e.timeout},{passed:f,output:u}=await ja(l,Go(p,r.settings.env),n);f||an(o.dir);let h=Date.now()-i;return(h>=e.timeout||m.bytes>=
Ua)&&m.write(`
${u}
`),r.emit({kind:"gated",name:s,passed:f,ms:h,log:c}),{id:a,name:s,state:f?"passed":"failed",at:Date.now(),rerunnable:!0}}finally{m.close()}}};var hs=()=>Hh().replaceAll("-",""),An=class{host={id:"local",leaseMs:0,idleMs:5*1e3,local:!0};main;#t;#e=new Map;constructor(e){this.#t=e,this.main=this.#o(e.repositories[0],e.folder,e.input);for(let o of Ko(e.folder)){let n=ze(o);n?.filed&&this.#o(this.#n(n.filed.repo),o,n)}}get tasks(){return[...this.#e.values()].map(({task:e})=>e)}open(e){let o=this.#e.get($t(e));if(!o)throw new k(`The files of the task ${$t(e)} are gone. Start afresh with \`--force\`.`);let{task:n,ports:r}=o;return n.github?.
portsFor(r,n)??r}now=Date.now;nonce=hs;wake=()=>this.#t.activity.wake();log=()=>{};async recover(){for(let{runs:e}of this.#e.values())await e.recover();for(let{clones:e}of this.#t.repositories)await e.clear()}async record({id:e},o,n){let r=Pi(`${this.host.id}.${hs()}`,this.now());await this.open(e).store.append([n,r].reduce(So,o))}proposeAnotherBranch(){let{branches:e,folder:o,input:n}=this.main;e.proposed=Ep(o),A(o,n)}retireLinkedTasks(){for(let{id:e,folder:o}of this.tasks.filter(n=>n!==this.main))
oc(o,this.main.folder),this.#e.delete($t(e))}#n(e){let o=this.#t.repositories.find(n=>n.name.toLowerCase()===e.toLowerCase());if(o)return o;throw new k(`The plan needs the repository ${e}. Name its folder with \`--also\`.`)}#o(e,o,n){let{activity:r,watch:s}=this.#t,i=Xt(o);(!i||!n.branches)&&(n.branches={base:e.branch,proposed:Ep(o)},A(o,n));let a=i?.id??{repo:e.name,key:n.key},c=u=>s(u,m),m={...e,id:a,folder:o,input:n,branches:n.branches,state:i,activity:r,emit:c},p=new Sn(m),l=Ec(m,u=>Promise.
resolve(this.#r(u))),f={store:np(m,p),repo:Ac(m),runner:p,verifier:new In(m),tracker:l};return this.#e.set($t(a),{task:m,ports:f,runs:p}),m}#r({repo:e,marker:o,text:n}){let r=this.tasks.find(({input:p})=>p.filed?.marker===o);if(r)return r.id;let s=this.#n(e),{git:i,keepContext:a}=this.main.input.choices,c={...Bo(String(this.#e.size),{git:i,keepContext:a}),filed:{repo:e,marker:o}},m=he(Bh(this.main.folder.linked,c.key));return zo(m,n),this.#o(s,m,c).id}};function Ep(t){return`ralph/${[...(Qt(w(t.
task)??"").toLowerCase().match(/[a-z\d]+/g)??[]).slice(0,5),hs().slice(0,6)].join("-")}`}function Ae(t,e){if(!Xo(t.state))return[];let o=new Map;for(let{state:i,input:a}of e){if(!i?.branch.name||!a)continue;let c=`${i.id.repo} ${i.branch.name}`,[m,p]=[Jh(i,a),o.get(c)];o.set(c,{...m,commit:m.commit??p?.commit})}let n=[...o.values()],s=[...new Set(t.state?.specs.flatMap(({repo:i})=>i?.toLowerCase()??[]))].filter(i=>!n.some(({repo:a})=>a.toLowerCase()===i));return[...n,...s.map(i=>({repo:i,status:"not begun"}))]}function Jh(t,{choices:e,pushed:o}){let n=bi(t)?ki(t):void 0,r={repo:t.id.
repo,status:V(t)?"done":ut(t),branch:t.branch.name,commit:n};if(!Rt(e))return{...r,pushed:e.git==="push"?!!n&&o===n:void 0};let s=t.pullRequest?.url;return{...r,pushed:!!n,pullRequest:s,merged:!!s&&t.lifecycle.kind==="merged"}}var Pe=t=>D(t.map(zh).join(`
`));function zh({repo:t,status:e,branch:o,commit:n,pushed:r,pullRequest:s,merged:i}){if(!n)return`  ${t}: ${e}, nothing committed`;let a=[e,`committed ${Bs(n)} to ${o}`,r?"pushed":"not pushed",i!==void 0&&(s?`pull request ${s} ${i?"merged":"not merged"}`:"no pull request")];return`  ${t}: ${a.filter(Boolean).join(", ")}`}var qh=200,Kh=8e3,Yh=["command","file_path","filePath","pattern","path","url","query","description"];function gs({label:t,title:e,since:o,agent:n},r,s){let i=Tt(r-o);if(!n)return`${Et(`${t} ${e}`,s-i.length-2)}  ${i}`;let a=n.costUsd(),c=`${i}, ${a===void 0?"$?":oe(a)}`,m=Et(n.model,s-`${t} () ${c}`.length),p=m?`${t} (${m})`:Et(t,s-c.length-1),l=Et(e,s-`${p} ${c}  `.length);return`${p} ${c}  ${l}`.trim()}function ws(t){let o=t.slice(-Kh).split(/[\r\n]/).map(s=>Et(s,1/0).trim()).findLast(Boolean)??
"",[,n,r=""]=/^> ([^{["]{1,100}) ([{["].*)$/.exec(o)??[];return Et(n?`${n} ${Xh(r)??r}`:o,qh)}function Xh(t){let o=(t.startsWith('"')?[""]:Yh.map(n=>`"${n}":`)).map(n=>new RegExp(String.raw`${n}"((?:[^"\\]|\\.)*)`).exec(t)?.[1]).find(Boolean);return o&&C(`"${o}"`)}var Vh=2e3,Pn="The work so far is kept. To go on, run `ralph resume`.";function Ce(t){let e=n=>Ao(...t.map(({spend:r})=>r[n])),o=t.some(({spend:n})=>n.notional);return zs({costUsd:e("costUsd"),unpriced:e("unpriced"),heldUsd:e("heldUsd"),notional:o})}function Cn(t){let e=vo(t).map(({text:o})=>o).join(`

`);return e?Hs(e)?"":e:t.stage==="accepting-flags"?t.flags.map(({path:o,text:n})=>`- ${o&&`${o}: `}${n}`).join(`
`):Lt(t,"plan")?t.specs.flatMap(({id:o,title:n,repo:r,criteria:s})=>[`${o}: ${n}${r?` (in ${r})`:""}`,...s.map(i=>`  - ${i}`)]).join(`
`):t.lifecycle.kind==="blocked"?nt(Object.values(t.feedback).join(`

`),Vh):""}var oo=t=>({...Oi(t),unpriced:t.spend.unpriced,title:t.title,branch:t.branch.name,head:t.branch.head?.sha,pullRequest:t.pullRequest?.url,question:Lt(t,"question")?.text,flags:t.flags,items:t.items.map(({id:e,status:o,attempt:n})=>({id:e,title:zt(t,e).title,status:o,attempt:n})),history:t.history}),Ln=t=>t.lifecycle.kind==="blocked"&&!ma(t.lifecycle.cause)?`${Ot(t)} When that is dealt with, run \`ralph resume\`.`:Ot(t);var Qh=30*1e3;function xp(t,e){return vi(t)?.iteration===e&&!t.runs.some(({role:r})=>!Yn(r))||t.runs.some(r=>r.iteration===e)}var ys=t=>t.input.filed?`${t.name} `:"",Rp=t=>Math.max(0,...(t?.holds??[]).map(({until:e=0})=>e)),Fn=class{#t;#e;#n=Date.now();#o=new Map;#r=new Map;#a;#s=0;constructor(e){this.#t=e,this.#e=Nt(e),this.#a=setInterval(()=>nr(e)?this.#c(""):this.#u(),1e3).unref()}follow(e){for(let o of e)this.#r.set(o,o.state)}say(e){this.#c(`${Y(this.#t,D(e))}
`)}watch=(e,o)=>{let n=r=>`${o.folder.path} ${r}`;switch(e.kind){case"phase":{if(e.phase==="proof")return this.#l(n("proof"),{label:"proof:",title:e.detail});let r=`${ys(o)}#${e.iteration} ${e.phase}:`;return this.#l(n(e.iteration),{label:r,title:e.detail})}case"agent":{let r=o.state?.runs.find(({iteration:a})=>a===e.iteration);if(!r||!o.state)return;let[s,{title:i}]=[`${ys(o)}#${r.iteration} ${r.role}`,zt(o.state,r.item)];return this.#l(n(r.iteration),{label:s,title:i,agent:{model:r.model,costUsd:e.
costUsd}})}case"output":{let r=this.#o.get(n(e.iteration))?.agent;r&&e.text.trim()&&(r.output=e.text);return}case"ended":return void this.#o.delete(n(e.iteration));case"gate":return this.#l(n("gate"),{label:"gate:",title:e.name});case"gated":{this.#o.delete(n("gate"));let r=e.passed?this.#e("green","passed"):this.#e("red","failed"),s=this.#f(`${e.name} (${Tt(e.ms)})`,11);return this.#c(`    ${r} ${s}
`),e.passed?void 0:this.#c(`${this.#e("dim",`           ${gt(e.log)}`)}
`)}case"record":return e.state.proofRun||this.#o.delete(n("proof")),this.#i(o,e.state);case"reply":return this.say(e.text)}};close(){clearInterval(this.#a),this.#o.clear(),this.#r.clear(),this.#c("")}#i(e,o){let n=this.#r.get(e);!e.input.filed&&!o.branch.name&&this.#r.clear(),this.#r.set(e,o);let r=n?.items.length?"":la(o,e.settings);r&&this.say(r);for(let i of o.history){let a=n?.history.find(({iteration:p})=>p===i.iteration),c=o.runs.find(({iteration:p})=>p===i.iteration),m=!n||i.outcome!==a?.
outcome||xp(n,i.iteration);!a&&c?this.#m(e,o,c):m&&!xp(o,i.iteration)&&this.#d(i)}let s=Qn(o);s&&(!n||Qn(n)?.commit!==s.commit)&&this.#p(`Proof: ${s.outcome}. ${D(s.summary)}`),o.pullRequest&&!n?.pullRequest&&this.#p(`Opened ${D(o.pullRequest.url)}`),Rp(o)>Rp(n)&&this.#p(D(Ot(o)))}#m(e,o,{iteration:n,role:r,model:s,item:i,attempt:a}){let c=a>1&&Yn(r)?`, attempt ${a} of ${o.maxAttempts}`:"",m=`${ys(e)}#${n} ${r} (${D(s)}${c})`,p=this.#f(zt(o,i).title,m.length+1);this.#c(`${this.#e("bold",m)} ${p}\

`)}#d({iteration:e,outcome:o,commit:n,seconds:r,costUsd:s}){let i=s===void 0?"":oe(s),a=[n?.slice(0,7),Tt((r??0)*1e3),i].filter(Boolean);this.#p(`#${e}: ${D(o)} (${a.join(", ")})`)}#p(e){this.#c(`${Y(this.#t,e,"    ")}
`)}#l(e,o){this.#o.set(e,{...o,since:Date.now()}),this.#c("")}#u(){let e=Date.now();for(let o of this.#o.values()){let n=ws(o.agent?.output??"");!n||n===o.reported?.action||e<(o.reported?.at??0)+Qh||(o.reported={action:n,at:e},this.#c(`    ${gs({...o,title:""},e,1/0)}: ${n}
`))}}#f(e,o){return Et(e,je(this.#t)-o-1)}#c(e){if(!nr(this.#t))return void(e&&this.#t.write(e));let o=Date.now(),n=[...this.#o.values()],r=(this.#t.rows||1/0)-1,s=n.flatMap(c=>{let m=this.#e("cyan",`  > ${gs(c,o,je(this.#t)-5)}`),p=2*n.length<r&&ws(c.agent?.output??"");return p?[m,this.#e("dim",`    ${this.#f(p,4)}`)]:m}),i=[...s,...this.#h(o,s.length===0)].slice(0,r),a=this.#s?`\r\x1B[${this.#s}A\x1B[J`:"";this.#t.write(`${a}${e}\x1B[?7l${i.map(c=>`${c}
`).join("")}\x1B[?7h`),this.#s=i.length}#h(e,o){let n=[...this.#r.values()].flatMap(m=>m??[]),[r]=n;if(!r)return[];let s=r.items.filter(({status:m})=>m==="done").length,a=[r.items.length>1?`${s} of ${r.items.length} items`:"",Tt(e-this.#n),`cost: ${Ce(n)}`];return[...o?[Ot(r)]:[],a.filter(Boolean).join(" \xB7 ")].map(m=>this.#e("dim",`    ${this.#f(m,4)}`))}};var _p={Done:{tint:"green",code:0},Blocked:{tint:"red",code:2},Waiting:{tint:"yellow",code:3},Interrupted:{tint:"yellow",code:130}};function Ip(t,{obstacle:e,json:o}){let{stdout:n}=process,r=Zh(t),[s,i]=tg(r,t.tasks,e),a=Ae(t.main,t.tasks),c=t.tasks.flatMap(({state:h})=>h??[]);if(process.exitCode=_p[s].code,o){let[h,...d]=c.map(oo);return K({...h,...s==="Waiting"&&{status:"waiting"},reason:i,linked:d,repositories:a})}let m=c.reduce((h,{iteration:d})=>h+d,0),p=Nt(n)(_p[s].tint,`${s}.`),l=Y(n,`${s}\
. ${r.input.filed?`In ${r.name}: `:""}${D(i)}`),f=[p+l.slice(s.length+1),...a.length?[Y(n,Pe(a))]:[r.state?.pullRequest?.url??[]].flat(),Y(n,`It has taken ${ee(m,"iteration")} and cost ${Ce(c)}.`)],u=s!=="Done"&&r.state&&Y(n,D(Cn(r.state)),"  ");console.log(`
${[u,f.join(`
`)].filter(Boolean).join(`

`)}`)}var Ap=(t,e)=>t.input.choices.git==="pr-merge"?t.state?.lifecycle.kind==="merged":V(t.state)&&!Ut(t,e);function Zh({main:t,tasks:e}){let o=_r(t,e);if(o!==t||!V(t.state))return o;let n=e.filter(r=>!Ap(r,e));return n.find(({state:r})=>r?.lifecycle.cause.kind!=="merge-order")??n[0]??t}function tg(t,e,o){let{state:n,activity:r,input:s}=t,i=n?Ln(n):"";return o?["Waiting",`${o} The agent's work is kept. To go on, run \`ralph resume\`.`]:Ap(t,e)&&!_t(s.choices)||(n&&Si(n))==="idle"?["Done",i]:tn(
n)?["Blocked",i]:r.signal.aborted?["Interrupted",Pn]:["Waiting",i]}import{basename as lg}from"node:path";import{existsSync as eg,mkdirSync as og}from"node:fs";import{homedir as ng,tmpdir as rg}from"node:os";import{basename as sg,join as Ht}from"node:path";function Nn(t){let e=`${sg(t)}-${te(t).slice(0,8)}`,o=Ht(process.env.XDG_STATE_HOME||Ht(ng(),".local","state"),"ralph");try{return og(o,{recursive:!0,mode:448}),Ht(o,e)}catch{return Ht(rg(),`ralph-${e}`)}}var Le=class{packages;checkouts;#t;#e;#n=new Set;#o=!1;constructor(e,o,n){this.packages=o,this.#t=e,this.#e=n,this.checkouts=new eo(e,this.#e)}async use(e,o,n){let r=a=>Ht(this.#e,e==="agent"?String(a):`${e}-${a}`),s=1;for(;this.#n.has(r(s));)s++;let i=r(s);this.#n.add(i);try{return eg(Ht(this.#e,
".git"))||F(Ht(this.#e,".git"),""),await this.checkouts.checkOut(i,o),await cp(this.packages,i).catch(a=>{throw new Error(`Your installed packages could not be copied. ${_e}
${a.message}`)}),await n(i)}finally{this.#n.delete(i)}}workOptions(e){return{dir:e,env:mp(this.packages,e),inherit:!0,checkedOut:!0}}all(){return L(this.#e).flatMap(e=>/^(gates-|proof-)?\d+$/.test(e)?Ht(this.#e,e):[])}keep(){this.#o=!0}async clear(){for(let e of this.all())de(e);this.#o||(mt(this.#e),this.checkouts=new eo(this.#t,this.#e),await Vm(this.#t,this.#e))}};import{join as Pp}from"node:path";var ag={required:[],ignore:[],human:[],settle:0,startDeadline:0,deadline:3650*864e5};function ks(t,e=w(Pp(t,U))){let{settings:o,problems:n}=bo(e);if(n.length)throw new k(n.join(`
`));return o}function Cp(t,e,o){let n=w(Pp(t,U)),r=ks(t,n),{agent:s,agentCommand:i,budget:a=r.budget.task}=e,c=i?{command:i}:s&&yo.shape.agent.parse(s),m={...r,...typeof c=="string"&&c!==r.agent&&cg(r),agent:c||r.agent,gates:mg(t,e,r),maxAttempts:e.maxAttempts??r.maxAttempts,maxIterations:e.maxIterations??pg(e,r,n),maxParallel:e.maxParallel??r.maxParallel,budget:{...r.budget,task:a,day:Math.max(r.budget.day,e.budget??0)},review:{...r.review,when:e.review??r.review.when},proof:{...r.proof,command:e.
proof??r.proof.command},ci:Rt(e)?r.ci:ag,autoMerge:!1,repos:o};return yi(m,e)}function cg({roles:t}){let e=Object.entries(t).map(([o,n])=>[o,n?.agent?n:{...n,model:void 0}]);return{models:void 0,roles:Object.fromEntries(e)}}function mg(t,e,o){if(e.verify)return yo.shape.gates.parse(e.verify.map(r=>({command:r})));if(o.gates.length||Rt(e))return o.gates;let n=Yi(t);if(n.length)return yo.shape.gates.parse(n);throw new k(`Nothing would check the agent's work: Ralph found no test or build command in\
 ${t}, and never takes the agent's word for it. Name one under \`gates\` in ${U}, or (for the repository that you run in) with --verify "COMMAND".`)}function pg({iterations:t},{maxIterations:e},o=""){return typeof t=="number"?t+e:t!=="infinite"||Object.hasOwn(ko(o)??{},"maxIterations")?e:Number.MAX_SAFE_INTEGER}var Mn=({root:t})=>`local/${lg(t).replace(/[^\w.-]/g,"-")}`;async function bs(t,e){let{root:o}=t,{choices:n,place:r="main"}=e,[s,i]=await Promise.all([e.branch??Zi(o),ea(o)]);if(!s){let l=Ia(t.gitDir),f=l?`Finish or abort your ${l}`:"Run `git switch -c NAME`";throw new k(`HEAD is detached in ${o}, so commits would be on no branch. ${f} first.`)}let a=Cp(o,n,e.repos),c=await En(o,{hasSetup:!!a.setup}),m=new Le(t,c,Nn(o)+(r==="main"?"":`-${r}`)),p={...t,name:Mn(t),branch:s,identity:i,settings:a,clones:m,
place:r};if(n.git&&n.git!=="commit"){let{remote:l,url:f}=await Oa(o,s);p.remote=l,Rt(n)&&(p.github=await fg(p,f))}if(!e.branch){let l=await xt(t,s)??await oa(o,s);await p.github?.checkStart(l)}return p}async function fg(t,e){let{connect:o}=await import("./cli-connection-IROVKC25.js"),{onGitHub:n}=await import("./cli-pull-request-65P2JE2D.js");return n(t,o(await Qs()).repository(Ea(e)))}import{createInterface as dg}from"node:readline/promises";var ug=[["implement","implement","write the code"],["research","research","write specs and tasks, and no code"]],hg=[["commit","commit","commit on this branch"],["push","push","and push what passes"],["pr","pr","open a pull request, and let its CI judge"],["pr-merge","pr-merge","and merge it"]],gg=[[!1,"fresh","each iteration starts from the notes"],[!0,"keep","each iteration resumes the conversation"]],wg=[["","none",""],["Write a failing test before each change.","tests","write a failing test \
before each change"],["Make the smallest change that does the input.","small","make the smallest change that does the input"],["Update the docs along with the code.","docs","update the docs along with the code"]];async function Lp(t){let e=dg({input:process.stdin,output:process.stderr});try{let o=await vs(e,`What should Ralph do?
> `,s=>s||Ts("Describe the task.")),n={...t};n.mode??=await Dn(e,"Mode",ug),n.git??=await Dn(e,"Git workflow",hg),n.keepContext??=await Dn(e,"Context",gg),n.directions??=await Dn(e,"Directions (or type your own)",wg,String)||void 0;let r=`
Iterations: a number, infinite or until-complete
[until-complete] > `;return n.iterations??=await vs(e,r,s=>kr(s||"until-complete")),process.stderr.write(`
`),{words:o,flags:n}}finally{e.close()}}function Ts(t){throw new Error(t)}async function vs(t,e,o){for(let n=e;;n="> "){let r=await t.question(n).catch(()=>Ts("Nothing was started."));try{return o(r.trim())}catch(s){process.stderr.write(`${s.message}
`)}}}function Dn(t,e,o,n){let r=o.map(([,s,i],a)=>`  ${a+1}  ${s.padEnd(10)} ${i}`.trimEnd());return vs(t,`
${e}
${r.join(`
`)}
[1] > `,s=>{let i=o.find(([,a],c)=>[a,String(c+1)].includes(s.toLowerCase()||"1"));return i?i[0]:n&&!/^\d+$/.test(s)?n(s):Ts(`Type a number from 1 to ${o.length}.`)})}var kg="The agent runs with your own rights and asks no permission: it can read, change and send whatever you can. To confine it, run Ralph in a container (see docs/local.md).";async function $s(t,e,{resuming:o}){await Eo(n=>bg({words:t,flags:e,resuming:o},n)).catch(n=>{throw Xe(String(n))?new Error(sn):n})}async function bg({words:t,flags:e,resuming:o},n){let r=await pt(process.cwd());t===void 0&&!e.tasks&&!Vt(r.root).length&&!o&&process.stdin.isTTY&&process.stderr.isTTY&&({words:t,flags:e}=await Lp(
e));let i=Qo(r,t,e,n),a=B(r.root,i),{input:c,archived:m}=await Vo(r.root,a,t,e),p=await vg(r,{input:c,place:i,begun:Ss(a.record)},n);A(a,c);let l=new Fn(e.json?process.stderr:process.stdout);n(()=>l.close()),Sg(r),m&&l.say(`The files of the task before this one are in ${gt(m)}.`);let f=new en(xo(n)),u=new An({repositories:p,folder:a,input:c,activity:f,watch:l.watch});await u.recover(),n(async()=>{await f.halt();for(let{clones:d}of p)await d.clear()}),hc(u,e,o),l.follow(u.tasks),l.say(await Tg(u.
main));let h=await(_t(c.choices)?xc:nn)(u).catch(d=>{if(d instanceof wt)return d.message;if(Xe(d.message))return sn;let g=Pe(Ae(u.main,u.tasks));throw g&&l.say(`
${g}
`),d});l.close(),Ip(u,{obstacle:h??void 0,json:e.json})}async function vg(t,{input:e,place:o,begun:n},r){let{choices:s}=e,i=await Promise.all((s.also??[]).map(pt)),a=i.map(Mn),c=[Mn(t),...a].map(l=>l.toLowerCase());if(new Set(c).size<c.length)throw new k("Each repository in --also must be another one, in a folder with a name of its own.");let m=n?e.branches?.base:void 0,p=[await bs(t,{choices:s,repos:a,branch:m,place:o})];for(let l of i)xr(l,r),p.push(await bs(l,{choices:{...s,verify:void 0,proof:void 0},
repos:[]}));return p}async function Tg({root:t,branches:e,github:o,settings:n,state:r,place:s,folder:i,input:a}){let c=!r&&await y(t,["--no-optional-locks","status","--porcelain"]),m=Ss(Fp(t,".gitmodules"))&&await H(t,["submodule","status"]),p=n.gates.map(({command:f})=>f).join("; ");return`${[o?`Working on ${_t(a.choices)?"pull requests":e.proposed}, judged by CI.`:`Committing to ${e.base}, judged by: ${p}`,s!=="main"&&`This run keeps its files in ${gt(i.path)}.`,c&&"Your uncommitted changes st\
ay as they are. The agent does not see them.",/^-/m.test(m||"")&&"Submodules that you have not initialised are empty for the agent and the gates."].filter(Boolean).join(`
`)}
`}function Sg({gitDir:t}){let e=Fp(t,"ralph-warned");Ss(e)||(process.stderr.write(`${Y(process.stderr,kg)}

`),yg(e,""))}var Np=["--force","start afresh, moving the task that is here to the history"];function Mp(t){Jo(t.command("init")).description("write a task's state files in .wiggum/ralph/").argument("[task]","what to do").option(...Np).action(gc),Jo(t.command("run")).description("loop an agent on a task in this repository, until the gates pass").argument("[task]","what to do; without it, the task that is here goes on").option(...Np).addHelpText("after",`
Exit codes: 0 done, 1 error, 2 blocked, 3 waiting, 130 interrupted.`).action((e,o)=>$s(e,o,{resuming:!1})),Jo(t.command("resume")).description("go on after an interruption, a question, a plan or a block").action(e=>$s(void 0,e,{resuming:!0}))}import{mkdtempSync as $g}from"node:fs";async function Dp(t,{proof:e,setup:o,env:n,iterationTimeout:r},s,i){let a={...s,tests:e.tests,timeoutMs:e.timeout,setup:o,env:n,totalMs:r},c;try{let m=await En(t.root,{hasSetup:!!o}),p=c=new Le(t,m,$g(`${Nn(t.root)}-proof-`));return await p.use("proof",s.head,l=>Ha(a,{...p.workOptions(l),...i}))}catch(m){return i.signal?.aborted?void 0:{outcome:"inconclusive",summary:yt(m),runs:[]}}finally{await c?.clear()}}function Wp(t){t.command("prove").description("run the tests with and without a change, and say what that shows").option("--base <revision>","where the change starts; by default the default branch",It).option("--command <command>","the test command, which may hold {files}; by default proof.command",It).option("--json","print the outcome, the flags and the runs as JSON").addHelpText("after",`
Exit codes: 0 whatever the outcome, 1 error, 130 interrupted.`).action(Og)}async function Og(t){let e=await pt(process.cwd()),{root:o}=e,n=ks(o),r=t.command??n.proof.command;if(!r)throw new k(`Name the test command with --command, or as \`proof.command\` in ${U}.`);let s=await jp(o,["HEAD"]),i=await jp(o,t.base?[t.base]:["origin/HEAD","main","master"]),{mergeBase:a,files:c}=await Fo(o,i,s);await y(o,["--no-optional-locks","status","--porcelain","--untracked-files=no"])&&console.error("Your uncom\
mitted changes are not part of the proof.");let m=xo(()=>{}),p=(h,d)=>process.stderr.isTTY&&console.error(`Running ${d}\u2026`),l={base:a||i,head:s,command:r},f=await Eg(o,l.base,c),u=await Dp(e,n,l,{signal:m,onPhase:p});u?t.json?K({...u,flags:f}):console.log(xg(u,f)):process.exitCode=130}async function Eg(t,e,o){let n=new Map;for(let r of o.map(({path:s,oldPath:i=s})=>i).filter(Po))n.set(r,ga(await H(t,["cat-file","blob",`${e}:${r}`])??""));return[...ha(o),...wa(o,r=>n.get(r)??[])]}async function jp(t,e){
for(let o of e){let n=await H(t,["rev-parse","--quiet","--verify","--end-of-options",`${o}^{commit}`]);if(n)return n}throw new k(`There is no commit ${e.join(" or ")} here. Commit the change, and name where it starts with --base.`)}function xg({outcome:t,summary:e,runs:o},n){let r=Nt(process.stdout),s=t==="proven"||t==="not-applicable"?"green":"yellow",i=o.find(({passed:m})=>!m),c=[o.map(({name:m,passed:p})=>`  ${p?"passed":"failed"}  ${m}`).join(`
`),i?.output,n.map(({path:m,text:p})=>`Flagged: ${m}: ${p}`).join(`
`)].flatMap(m=>m?q(m):[]);return[`${r(s,t)}: ${q(e)}`,...c].join(`

`)}function Gp(t){t.command("report").description("show the outcomes, attempts and spend of a repository's tasks").option("--repo <owner/name>","the repository on GitHub (default: origin)",St).option("--html <file>","write one self-contained page with charts").option("--json","print the figures as JSON").action(async e=>{let{showReport:o}=await import("./cli-figures-FHGEHLF5.js");await o(e)})}import{existsSync as Rg}from"node:fs";import{setTimeout as _g}from"node:timers/promises";var Ig=25*1e3;function Up(t){t.command("serve").description("run the GitHub App").addHelpText("after",`
It needs APP_ID, PRIVATE_KEY or PRIVATE_KEY_PATH, and WEBHOOK_SECRET, from the environment or .env.`).action(Ag)}async function Ag(){Rg(".env")&&process.loadEnvFile();let t=new Promise(n=>process.once("SIGTERM",n).once("SIGINT",n)),{startApp:e}=await import("./cli-start-EJF3JGQD.js"),o=await e(process.env);await t,await Promise.race([o.stop(),_g(Ig)]),process.exit(0)}import{fileURLToPath as xw}from"node:url";import{readFileSync as Ug}from"node:fs";import{join as Hg}from"node:path";var Os="Ralph timer",Hp=`# Wakes Ralph's control job every five minutes. Ralph enables it while something is pending, and disables it afterwards.
name: ${Os}

on:
  schedule:
    - cron: "${Vi}"

permissions: {}

jobs:
  tick:
    name: Tick
    # Always skipped, so it takes no runner. The end of the run is all that the control job needs.
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    steps:
      - run: "true"
`;var Pg="contains(join(github.event.pull_request.labels.*.name), 'ralph')",Cg="!contains(github.event.comment.body, '<!-- ralph:')",Lg=String.raw`fromJSON('"\n/ralph"')`,Jp=`contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)`,Bp=t=>`(startsWith(${t}.head_branch, 'ralph/')
    || (contains(${t}.head_commit.message, 'Ralph-Iteration:')
      && ${t}.head_branch != github.event.repository.default_branch))`,Fg=`github.event.workflow_run.event == 'push'
  && (contains(github.event.workflow_run.head_commit.message, 'Ralph-Iteration:')
    || contains(github.event.workflow_run.head_commit.message, 'ralph/'))
  && (github.event.workflow_run.conclusion == 'failure' || github.event.workflow_run.run_attempt > 1)`,zp=`|| (github.event_name == 'workflow_run' && github.event.workflow_run.conclusion == 'failure'
  && github.event.workflow_run.actor.type == 'Bot'
  && github.event.workflow_run.head_repository.full_name == github.repository)`,qp=`github.event.pull_request.head.repo.full_name == github.repository
&& (${Jp}
  || (!github.event.label && ${Pg}))`,Es=`github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
|| (github.event_name == 'issues'
  && (${Jp}
    || (!github.event.label && github.event.sender.type != 'Bot'
      && contains(github.event.issue.labels.*.name, 'ralph'))))
|| (github.event_name == 'issue_comment'
  && (startsWith(github.event.comment.body, '/ralph')
    || (${Cg}
      && (contains(github.event.comment.body, ${Lg})
        || contains(github.event.issue.labels.*.name, 'ralph:waiting')))))
|| (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '${tt}'))
|| (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '${le}'))
|| (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
  && ${Bp("github.event.workflow_run")})
|| (github.event_name == 'workflow_run' && ${Fg})
|| (github.event_name == 'check_suite'
  && ${Bp("github.event.check_suite")})
|| (github.event_name == 'status' && github.event.state != 'pending'
  && !contains(github.event.branches.*.name, github.event.repository.default_branch)
  && (contains(join(github.event.branches.*.name), 'ralph/')
    || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))`;var Ng=t=>`      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: ${j.checkout}
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${t}
          persist-credentials: false

`;function Mg({loops:t=[],enterprise:e}){let o=[{cron:Io},...t.map(n=>Qi(n,e))].map(({cron:n,timezone:r})=>`- cron: "${n}"${r?`
  timezone: ${ct(r)}`:""}`);return[...new Set(o)].join(`
`)}function Kp(t){let{action:e,ciWorkflows:o,runner:n="ubuntu-latest",repositories:r=[]}=t,s=r.map(c=>`,${c.split("/")[1]}`).join(""),i=s&&`
          repositories: \${{ github.event.repository.name }}${s}`,a=[...new Set(["Ralph",Os,...o])].map(c=>c.replace(/[*+?[\]!\\]/g,"\\$&"));return`# Ralph's controller, for repositories that run no server. Each job looks at every task, so a lost event does no harm.
name: Ralph control

# workflow_run is safe here: the job runs no code of the run that woke it, and checks that run's result as hostile input.
on: # zizmor: ignore[dangerous-triggers]
  issues:
    types: [labeled, unlabeled, closed, reopened]
  issue_comment:
    types: [created]
  pull_request:
    types: [labeled, unlabeled, closed, reopened]
  pull_request_review:
    types: [submitted]
  workflow_run:
    # Ralph's worker and timer, and every workflow that checks pull requests.
    workflows: ${ct(a)}
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    # Once a day, and at the times of your loops.
${at(Mg(t),4)}
  workflow_dispatch:

permissions: {}

jobs:
  ${Oo}
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
${at(t.adopts?`${Es}
${zp}`:Es,6)}
    runs-on: ${ct(n)}
    timeout-minutes: 30
    # On the job, so that a skipped event cannot take the place of a waiting one.
    concurrency:
      group: ralph-control
      cancel-in-progress: false
    permissions:
      actions: write # to stop the timer, even when Ralph's own token has expired
      checks: read # a fine-grained personal token cannot read checks
      contents: read
      issues: write # comments and labels: nobody is notified of what their own token posts
      pull-requests: write # the same, on pull requests
      statuses: read # CI outside Actions
    env:
      HAS_APP: \${{ vars.RALPH_CLIENT_ID != '' && secrets.RALPH_PRIVATE_KEY != '' }}
    steps:
${e.startsWith("./")?Ng(e.slice(2)):""}      - name: Sign in as the App
        id: app
        if: env.HAS_APP == 'true'
        uses: ${j.appToken}
        with:
          client-id: \${{ vars.RALPH_CLIENT_ID }}
          private-key: \${{ secrets.RALPH_PRIVATE_KEY }}${i}

      - name: Move the tasks on
        if: \${{ !cancelled() }} # if the sign-in keeps failing, this stops the timer
        uses: ${e}
        with:
          command: control
          # What the job's own token pushes would start no CI.
          token: \${{ steps.app.outputs.token || secrets.RALPH_TOKEN }}
        env:
          GITHUB_TOKEN: \${{ github.token }}

  # A pull request's events only start this workflow anew. A control job of their own would show on the pull request as
  # cancelled whenever a later one took its place, and would have no secrets when the event is Dependabot's.
  relay:
    name: Wake
    if: >-
${at(qp,6)}
    runs-on: ${ct(n)}
    timeout-minutes: 5
    permissions:
      actions: write # to start the control job
    steps:
      - name: Start the control job
        run: >-
          curl --fail --silent --show-error --retry 3 --header "Authorization: Bearer $TOKEN" --data "$BODY"
          "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/${ti}/dispatches"
        env:
          TOKEN: \${{ github.token }}
          BODY: '{ "ref": \${{ toJSON(github.event.repository.default_branch) }} }'
`}var xs="# --- Your toolchain: steps that install what the project needs to build and test. ---",Rs="# --- End of your toolchain. ---",no=120,Dg=`    # The agent must not write to caches that other workflows trust.
    cache-mode: none
`,jg=`      - name: Add git and npm to the container
        id: container
        shell: sh
        run: |
          if command -v apk; then
            { command -v bash && command -v git && command -v npm; } || apk add --no-cache bash git npm
          elif command -v apt-get; then
            command -v git || { apt-get update && apt-get install --yes ca-certificates git; }
          else
            command -v git || yum install --assumeyes git
          fi
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          command -v npm || echo "needs-node=true" >> "$GITHUB_OUTPUT"
      - if: steps.container.outputs.needs-node
        uses: ${j.node}
        with:
          node-version: 24
          package-manager-cache: false

`,Wg=`  # To sign in to the cloud. The agent can use it too: let no other role trust this workflow.
  id-token: write # zizmor: ignore[excessive-permissions]
`,Gg=t=>`      - name: Install ${it[t].title}
        id: install-${t}
        run: |
${at(it[t].installScript??"",10)}

`,jn=t=>Object.fromEntries(t.map(e=>[e,`\${{ secrets.${e} }}`]));function Yp(t){let{action:e,runner:o="ubuntu-latest",toolchain:n=[],timeoutMinutes:r=no}=t,{cloud:s,installs:i=[]}=t,{container:a,services:c,env:m,checkout:p={}}=t.environment??{},l={...jn([...t.keys??Ro,...t.secrets??[]]),...t.env};return`# One iteration of Ralph's coding agent. The job can only read: Ralph checks its result and makes the commit.
name: Ralph
run-name: "Ralph \${{ inputs.order }}"

on:
  workflow_dispatch:
    inputs:
      order:
        description: Set by Ralph. A run that is started by hand does nothing.
        required: true
        type: string

permissions:
  contents: read
${s?Wg:""}
jobs:
  ${Oo}
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${ct(o)}
    timeout-minutes: ${r}
${t.enterprise?"":Dg}${fe({container:a,services:c,env:m},4)}    steps:
${a?jg:""}      - uses: ${j.checkout}
        with:
          persist-credentials: false
${fe(p,10)}
      ${xs}
${n.map(f=>`${at(f.trimEnd(),6)}
`).join("")}      ${Rs}

${i.map(Gg).join("")}${s?Bi(s):""}      - name: Run the agent
        id: ralph
        uses: ${e}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}
${fe({env:l},8)}
      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: ${t.enterprise?j.enterpriseUpload:j.upload}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7

      - name: Keep the transcript
        if: always() && steps.ralph.outputs.transcript-path != ''
        continue-on-error: true
        uses: ${t.enterprise?j.enterpriseUpload:j.upload}
        with:
          name: ralph-transcript-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.transcript-path }}
          retention-days: 14
`}var Bg=["action.yml","dist/action.js","dist/control.js","dist/package.json","dist/licenses.txt"],Jg=15,Wn=`./${ht}`,Gn=["actions","app"],ro=({worker:t,control:e})=>({...t&&{[tt]:Yp(t)},...e&&{[Ft]:Kp(e),[le]:Hp}});function Xp({iterationTimeout:t,gates:e}){let o=e.reduce((n,r)=>n+2*r.timeout,0);return Math.ceil((t+Math.min(o,120*6e4))/6e4)+Jg}function Vp(t){let e=Bg.map(o=>[`${ht}/${o}`,Ug(Hg(t,o),"utf8")]);return{...Object.fromEntries(e),[`${ht}/.gitignore`]:`!dist/
!dist/*
`,[`${ht}/.gitattributes`]:`dist/** linguist-generated -diff -text
`}}var so={lineWidth:0},Qp=t=>t.map(({pathPrefix:e,command:o})=>e?{pathPrefix:e,command:o}:{command:o});function zg({proofCommand:t,asComment:e}){let o=(n,r)=>{let s=pe(r,so);return e?`# ${n}
# Uncomment this, unless your App runs an older Ralph than the one that wrote this file.
${s.replace(/^(?=.)/gm,"# ")}
`:`# ${n}
${s}
`};return(t&&o("Runs the tests with and without each change, to see whether they notice it.",{proof:{command:t}}))+o("Keeps one issue that shows what needs you, and what is running.",{dashboard:!0})}function qg(t){let e=t.map(o=>{let n=pe(Qp([o]),so);return o.doubt?`Not a gate: it ${o.doubt}.
${n}`.replace(/^(?=[^])/gm,"# "):n});return t.length>0?`gates:
${at(e.join(""),2)}`:`gates: []
`}var Kg=t=>t.length>0?`# Variables that the worker's workflow sets, for \`setup\`, the gates and the agent.
${pe({env:t})}
`:"";function Zp({agent:t,setup:e,gates:o,env:n},r){return`# Ralph's settings. Every key is optional, and \`ralph doctor\` checks this file.
${pe({agent:t},so)}
# Runs before the agent.
${pe({setup:e},so)}
# Quick checks after each iteration. A failure goes back to the agent without waiting for CI.
${qg(o)}
${Kg(n)}${zg(r)}# Dollars. Ralph stops at these.
budget: { iteration: 10, task: 25, day: 100 }
`}function tl(t,{agent:e,setup:o,gates:n}){if([e,o,n].every(a=>a===void 0))return t;let r=wi(t),s=r.toJS()??{},i=Object.entries({agent:e,setup:o,gates:n&&Qp(n)}).filter(([a,c])=>c!==void 0&&JSON.stringify(c)!==JSON.stringify(s[a]));if(i.length===0)return t;Object.keys(s).length===0&&(r.contents=null);for(let[a,c]of i)r.set(a,r.createNode(c));return r.toString(so)}var _s=[...me.options,"mixed"];async function el({project:t,installed:e,options:o,prompts:n}){let r=e.control?"actions":e.worker&&"app",i=o.mode??r??await n.choose("Run the controller in Actions (no server), or as an App that you host?",Gn,"actions");if(o.runner??e.worker)return{...o,mode:i};let a=t.runner?.join(", ")??(o.enterprise?"self-hosted":"ubuntu-latest");return{...o,mode:i,runner:Is(await n.text("Which runner?",a))}}function Is(t){let e=t.split(",").map(o=>o.trim());if(e.every(o=>/^[\w.=/-]{1,100}$/.
test(o)))return e;throw new Error("A runner is one label, or several with commas, such as ubuntu-latest or self-hosted,linux.")}async function ol({project:t,options:e,prompts:o},n){let r=e.agent??await o.choose("Which agent?",_s,"claude"),s=e.setup??await o.text("Which command installs the dependencies?",t.setup),i=[...e.gates??[]];for(let l of e.gates?[]:t.gates)(l.doubt??await o.confirm(`Check each iteration with \`${l.command}\`?`,!0))&&i.push(l);let a=qi(i.filter(({doubt:l})=>!l)),c=n==="app",
m=`Prove each change by running \`${a}\` with and without it?`,p=a!==""&&(c||await o.confirm(m,!0));return Zp({agent:r,setup:s,gates:i,env:Ue(t)},{proofCommand:p?a:"",asComment:c})}var Yg="Add a workflow that tests pull requests, unless another service does: Ralph calls nothing done without a passing check.";function nl(t,e){let{mode:o,settings:n,project:r,cloud:s,workerEnv:i}=t,a=[],c=(f,...u)=>a.push([f,...u]),m=f=>`gh secret set ${f}`;for(let{agent:f,keys:u,subscriptions:h}of We(n,i)){let d=h.find(g=>g!==u[0]);c(`Give ${f} its key${d?` (for a subscription, ${d} instead)`:""}:`,m(u[0]))}if(s){let f=zi(s,i).map(u=>`gh variable set ${u}`);c(`Make a role in ${pi[s].title} t\
hat trusts this workflow through OIDC, and name it:`,...f)}let p=n.env.filter(f=>Wi(i[f]??"").length>0);return p.length>0&&c("Set the variables that `env` names:",...p.map(m)),a.push(o==="app"?Vg(e.app):Xg(e.app)),t.hasUnusedControlWorkflow&&c("Remove the control workflow, since the App takes its place:",`git rm --ignore-unmatch ${Ft} ${le}`),t.files.some(({name:f})=>f.startsWith(ht))&&c(`If Prettier or a like tool checks every file, make it skip ${ht}, which is generated.`),r.ciWorkflows.length===
0&&c(Yg),c("Put the files on the default branch, then check them:",'git add .github && git commit -m "Add Ralph" && git push',"ralph doctor","ralph doctor --live"),e.labelled?c("Label an issue `ralph`."):c("Create the label `ralph`, and put it on an issue:","gh label create ralph"),a}function Xg(t){return t?[`Install the App on this repository at ${t.page}/installations/new, and give Actions its credentials:`,`gh variable set RALPH_CLIENT_ID --body ${t.clientId}`,`gh secret set RALPH_PRIVATE_KEY\
 < ${Ge(t.keyFile)}`]:["Let Ralph write, with an App of your own or with a fine-grained token (write on Actions, Contents, Issues and Pull requests). One of:","ralph setup --register-app","gh secret set RALPH_TOKEN"]}function Vg(t){return t?[`Install the App on this repository at ${t.page}/installations/new, and start it where the webhooks arrive:`,`set -a && . ${Ge(t.envFile)} && ralph serve`]:["Register the App, unless you host one already, and install it on this repository:","ralph setup --mo\
de app --register-app --webhook-url https://YOUR-HOST/api/github/webhooks"]}function rl({worker:t,control:e}){let o=t&&Qg(t);return{worker:o,control:e&&Zg(e,o?.enterprise)}}function sl(t,e){let o=Ci(t,e);if(!o?.step.uses)return;let{job:n,step:r}=o,s=n["runs-on"],i=/^ +#.*/.exec(t.text.split(`uses: ${r.uses}`)[1]??"")?.[0]??"";return{job:n,step:r,action:`${r.uses}${i}`,runner:s?.length===1?s[0]:s}}function Qg(t){let e=sl(t,"work");if(!e)return;let{job:o,step:n,action:r,runner:s}=e,i=t.text.split(xs)[1]?.split(Rs),a=i?.length===2?i[0]?.replace(/^ {6}/gm,"").trim():void 0,
c=m=>o.steps.some(p=>p.id===m);return{action:r,runner:s,toolchain:a?[a]:[],timeoutMinutes:o["timeout-minutes"],enterprise:/actions\/upload-artifact@(?:\w+ # )?v3/.test(t.text),cloud:_o.find(c),installs:me.options.filter(m=>c(`install-${m}`)),keys:[],env:n.env}}function Zg(t,e=!1){let o=sl(t,"control");if(!o)return;let{job:n,action:r,runner:s}=o,i=n.steps.find(c=>c.with.repositories)?.with.repositories??"",a=Fi(t);return{action:r,runner:s,enterprise:e,ciWorkflows:Li(t)??[],adopts:Ni(t),repositories:i.
split(",").slice(1).map(c=>`/${c}`),loops:a[0]?.cron===Io?a.slice(1):[]}}function il(t){let e=tw(t);return{worker:e,control:t.choices.mode==="actions"?ow(t,e):void 0}}function tw(t){let{choices:e,installed:o,project:n,settings:r}=t,s=e.enterprise??o.worker?.enterprise??!1,i=e.runner??o.worker?.runner,{timeoutMinutes:a=no}=o.worker??{},c=m=>o.worker?.toolchain?.join().includes(m);return{action:e.action??o.worker?.action??o.control?.action??Wn,runner:i?.length===1?i[0]:i,enterprise:s,toolchain:o.worker?.toolchain??n.toolchain,environment:o.worker?void 0:n.environment,timeoutMinutes:a===
no?Math.max(no,Xp(r)):a,cloud:e.cloud??o.worker?.cloud,installs:al(r).filter(m=>it[m].installScript&&!c(m)),keys:[],env:{...ew(t),...cl(t)}}}var al=t=>[...new Set(We(t).map(({agent:e})=>e))];function cl({choices:{cloud:t},installed:e,settings:o}){if(!t||t===e.worker?.cloud)return{};if(e.worker?.cloud)throw new Error(`The worker signs in to another cloud. Delete ${tt}, and run this again.`);let n=al(o).map(r=>Ji(t,r)).filter(Boolean);if(n.length===0)throw new Error("`--cloud` needs the agent clau\
de, or gemini with vertex. Nothing was written.");return Object.assign({},...n)}function ew(t){let{installed:e,installedEnv:o,project:n,settings:r}=t,{container:s,env:i}=n.environment,a={...s?.env,...i},c=e.worker?o:a,m=We(r,{...c,...cl(t)}),p=m.flatMap(({keys:d})=>d.some(g=>g in c)?[]:d),l=(d,g)=>p.length>0&&Ro.includes(d)&&g===jn([d])[d]&&!r.env.includes(d)&&!m.some(({keys:b})=>b.includes(d)),f=sr(e.worker?.env??{},(d,g)=>!l(d,g)),u=r.env.filter(d=>!(d in c)),h=sr({...a,...n.stepEnv},d=>u.includes(
d));return{...f,...jn([...p,...u]),...h}}function ow({choices:t,installed:e,project:o,settings:n},r){let{action:s=r.action,runner:i,ciWorkflows:a=[],repositories:c=[],loops:m=[]}=e.control??{},p=l=>l.replace(/.*\//,"/");return{action:t.action??s,runner:r.enterprise&&(t.runner??!e.control?.enterprise)?r.runner:i,enterprise:r.enterprise,ciWorkflows:t.ciWorkflows??[...a,...o.ciWorkflows],repositories:[...new Set([...c,...n.repos.map(p)])],loops:[...m,...n.loops],adopts:n.adopt.length>0}}import{existsSync as As,mkdirSync as nw,readFileSync as ml,renameSync as rw,writeFileSync as sw}from"node:fs";import{dirname as iw,join as aw}from"node:path";async function Un(t,e,o){let n=Object.entries(e).map(([s,i])=>({path:aw(t,s),text:i})).filter(({path:s,text:i})=>!As(s)||rr(ml(s,"utf8"))!==rr(i));if(n.length===0)return"unchanged";let r=n.some(({path:s})=>As(s));if(r&&!await o())return"kept";for(let{path:s,text:i}of n){let a=s.endsWith(".yml")&&As(s)&&ml(s,"utf8").includes(`\r
`);nw(iw(s),{recursive:!0}),sw(`${s}.partial`,a?i.replace(/\r?\n/g,`\r
`):i),rw(`${s}.partial`,s)}return r?"updated":"created"}function pl(t){let{action:e,runner:o="ubuntu-latest",toolchain:n=[],timeoutMinutes:r=120,enterprise:s,env:i}=t;return`# One iteration of Ralph's coding agent. The job can only read: Ralph checks its result and makes the commit.
name: Ralph
run-name: "Ralph \${{ inputs.order }}"

on:
  workflow_dispatch:
    inputs:
      order:
        description: Set by Ralph. A run that is started by hand does nothing.
        required: true
        type: string

permissions:
  contents: read

jobs:
  # The secrets are the repository's, since not every GitHub plan has environments.
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${ct(o)}
    timeout-minutes: ${r}
${s?"":`    # The agent must not write to caches that other workflows trust.
    cache-mode: none
`}    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false

      # --- Your toolchain: steps that install what the project needs to build and test. ---
${n.map(a=>`${at(a,6)}
`).join("")}      # --- End of your toolchain. ---

      - name: Run the agent
        id: ralph
        uses: ${e}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}
${fe({env:i},8)}
      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: actions/upload-artifact@${s?"c6a366c94c3e0affe28c06c8df20a878f24da3cf # v3.2.2":"043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1"}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7
`}function ll({action:t,ciWorkflows:e,runner:o="ubuntu-latest",repositories:n=[]}){let r=n.map(c=>`,${c.split("/")[1]}`).join(""),s=r&&`
          repositories: \${{ github.event.repository.name }}${r}`,i=e.map(c=>c.replace(/[*+?[\]!\\]/g,"\\$&")),a=`      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${t.slice(2)}
          persist-credentials: false

`;return`# Ralph's controller, for repositories that run no server. Each job looks at every task, so a lost event does no harm.
name: Ralph control

# workflow_run is safe here: the job runs no code of the run that woke it, and checks that run's result as hostile input.
on: # zizmor: ignore[dangerous-triggers]
  issues:
    types: [labeled, unlabeled, closed, reopened]
  issue_comment:
    types: [created]
  pull_request:
    types: [labeled, unlabeled, closed, reopened]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created]
  workflow_run:
    # Ralph's worker, and every workflow that checks pull requests.
    workflows: ${ct(i)}
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  # The secrets are the repository's, since not every GitHub plan has environments.
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
      github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
      || (github.event_name == 'issues'
        && (contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)
          || (!github.event.label && github.event.sender.type != 'Bot'
            && contains(github.event.issue.labels.*.name, 'ralph'))))
      || (github.event_name == 'issue_comment'
        && (startsWith(github.event.comment.body, '/ralph')
          || (!contains(github.event.comment.body, '<!-- ralph:')
            && (contains(github.event.comment.body, fromJSON('"\\n/ralph"'))
              || contains(github.event.issue.labels.*.name, 'ralph:waiting')))))
      || (github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name == github.repository
        && (contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)
          || (!github.event.label && contains(join(github.event.pull_request.labels.*.name), 'ralph'))))
      || (github.event_name == 'pull_request_review' && github.event.pull_request.head.repo.full_name == github.repository
        && contains(join(github.event.pull_request.labels.*.name), 'ralph')
        && (github.event.review.state != 'commented' || github.event.review.body))
      || (github.event_name == 'pull_request_review_comment' && github.event.pull_request.head.repo.full_name == github.repository
        && contains(join(github.event.pull_request.labels.*.name), 'ralph') && !contains(github.event.comment.body, '<!-- ralph:'))
      || (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '.github/workflows/ralph.yml'))
      || (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
        && (startsWith(github.event.workflow_run.head_branch, 'ralph/')
          || (contains(github.event.workflow_run.head_commit.message, 'Ralph-Iteration:')
            && github.event.workflow_run.head_branch != github.event.repository.default_branch)))
      || (github.event_name == 'check_suite'
        && (startsWith(github.event.check_suite.head_branch, 'ralph/')
          || (contains(github.event.check_suite.head_commit.message, 'Ralph-Iteration:')
            && github.event.check_suite.head_branch != github.event.repository.default_branch)))
      || (github.event_name == 'status' && github.event.state != 'pending'
        && !contains(github.event.branches.*.name, github.event.repository.default_branch)
        && (contains(join(github.event.branches.*.name), 'ralph/')
          || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))
    runs-on: ${ct(o)}
    timeout-minutes: 30
    # On the job, so that a skipped event cannot take the place of a waiting one.
    concurrency:
      group: ralph-control
      cancel-in-progress: false
    permissions:
      actions: read # CI's runs and logs
      checks: read # a fine-grained personal token cannot read checks
      contents: read
      statuses: read # CI outside Actions
    env:
      HAS_APP: \${{ vars.RALPH_CLIENT_ID != '' && secrets.RALPH_PRIVATE_KEY != '' }}
    steps:
${t.startsWith("./")?a:""}      - name: Sign in as the App
        id: app
        if: env.HAS_APP == 'true'
        uses: actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0
        with:
          client-id: \${{ vars.RALPH_CLIENT_ID }}
          private-key: \${{ secrets.RALPH_PRIVATE_KEY }}${s}

      - name: Move the tasks on
        uses: ${t}
        with:
          command: control
          # What the job's own token pushes would start no CI.
          token: \${{ steps.app.outputs.token || secrets.RALPH_TOKEN }}
        env:
          GITHUB_TOKEN: \${{ github.token }}
`}import{mkdtempSync as cw,rmSync as mw,writeFileSync as pw}from"node:fs";import{tmpdir as lw}from"node:os";import{join as fl}from"node:path";var dl=/^<{7} yours\n([^]*?)^\|{7} before\n([^]*?)^={7}\n([^]*?)^>{7} Ralph's\n/gm;async function hl(t){if(t.before===t.ralphs)return{text:t.yours};let o=(await fw(t)).replace(dl,(s,i,a,c)=>a===""&&ul(i)>ul(c)?i+c:s),n=o.match(dl);if(n)return{conflict:n.join(`...
`)};let{parseError:r}=Ri("",o);return r?{conflict:`With both sides' changes it would not be valid: ${r}.
`}:{text:o}}var ul=t=>/^ *(?=\S)/m.exec(t)?.[0].length??0;async function fw(t){let e=cw(fl(lw(),"ralph-merge-"));try{for(let[n,r]of Object.entries(t))pw(fl(e,n),r.replace(/\n?$/,`
`));let o=["yours","before","Ralph's"].flatMap(n=>["-L",n]);return(await ne(e,["merge-file","--stdout","--diff3",...o,"yours","before","ralphs"])).toString()}catch(o){if(o instanceof Ys&&o.stdout)return o.stdout;throw o}finally{mw(e,{recursive:!0})}}var dw=t=>[ro(t),{[tt]:t.worker&&pl(t.worker),[Ft]:t.control&&ll(t.control)}];async function wl({file:t,yours:e,ralphs:o},n,r){if(e===void 0||e===o)return{file:t,text:o};let s=dw(n).flatMap(p=>p[t]??[]),[i]=s.toSorted((p,l)=>gl(p,e)-gl(l,e)),a="delete the file, and run `ralph setup`";if(i===void 0)return{file:t,conflict:`${t} is not a workflow that runs Ralph. Fix it, or ${a}.`};let c=await hl({yours:e,before:i,ralphs:o});if("conflict"in c){let p=`Undo that edit, run \`ralph setup --force\`, and m\
ake it again. To give up your edits, ${a}.`;return{file:t,conflict:`Your edit of ${t} conflicts with Ralph's change:

${c.conflict}
${p}`}}let m=ro({worker:n.worker&&{...n.worker,environment:r}})[t];return{file:t,text:c.text,isUnedited:e===s[0]||e===m||void 0}}function gl(t,e){let[o=[],n=[]]=[t,e].map(s=>s.replace(/[ '"]/g,"").split(`
`));return 2*new Set([...o,...n]).size-new Set(o).size-new Set(n).size}var uw=/^(- | {2})uses: ([\w.-]+\/[\w.-]+)(\S*)@(\S+)$/m,hw=[j.node,j.python,j.go,j.java,j.dotnet],Ps=t=>Number(/\bv(\d+)/.exec(t)?.[1]);async function yl(t,e){let[o,n,r="",s="",i=""]=uw.exec(t)??[];if(!o||!/^v?\d[\d.]*$/.test(i)||i.length===40)return t;let a=hw.find(p=>p.startsWith(`${r}@`)&&Ps(i)<=Ps(p)&&(p!==j.java||Ps(i)>1)),c=a||!i.startsWith("v")?void 0:await e?.(r,i),m=a??(c&&`${r}${s}@${c} # ${i}`);return m?t.replace(o,`${n}uses: ${m}`):t}var kl=t=>t.flatMap(e=>/^(?:- | {2})uses: (\w\S*@(?![\da-f]{40})\S+)/m.
exec(e)?.[1]??[]);async function vl({dir:t,packageRoot:e,findCommit:o},n,r){let s=new ji(t),i=er(s),a=rl(i),c=Ki(t);a.worker||(c.toolchain=await Promise.all(c.toolchain.map(v=>yl(v,o))));let m={project:c,installed:a,options:n,prompts:r},p=await el(m),l=s.read(U);l!==void 0&&bl(l);let f=l===void 0?await ol(m,p.mode):tl(l,n),u=bl(f),h=il({choices:p,installed:a,installedEnv:or(i.worker),project:c,settings:u}),d=h.worker.action===Wn&&Vp(e),g=[];for(let[v,N]of Object.entries(ro(h)))g.push(await wl({file:v,yours:s.read(
v),ralphs:N},a,c.environment));let b=g.flatMap(({conflict:v})=>v??[]);if(n.force&&b.length>0)throw new Error(`Nothing was changed.

${b.join(`

`)}`);let S=[],P=v=>n.force??r.confirm(v,!1);S.push({name:U,outcome:await Un(t,{[U]:f},()=>!0)});for(let{file:v,text:N,isUnedited:R}of g){let Z=()=>R??P(`Update ${v}? Your edits stay.`);S.push({name:v,outcome:N===void 0?"kept":await Un(t,{[v]:N},Z)})}if(d){let v=await Un(t,d,()=>P("The copy of the Action differs from this Ralph's. Replace it?"));S.push({name:`${ht}/`,outcome:v})}let{worker:Q}=er(s);return{project:c,mode:p.mode,settings:u,cloud:h.worker.cloud,workerEnv:or(Q),files:S,findings:[...Xi(
{root:s,worker:Q,settings:u})],hasUnusedControlWorkflow:p.mode==="app"&&s.has(Ft)}}function bl(t){let{settings:e,problems:o}=bo(t);if(o.length>0)throw new Error(`Nothing was written, because the settings need fixing first.
${o.join(`
`)}`);return e}var Tl=11,gw=" (it differs from what Ralph would write; --force updates it, and keeps your edits)";function ot(t,e){let o=e.join(`
`).replaceAll(`
`,`
${" ".repeat(Tl)}`);return o?[t.padEnd(Tl)+o]:[]}var Hn=t=>t.some(Boolean)?t:["none"];function Sl(t){let{project:e,files:o,settings:n,findings:r}=t,s=a=>o.some(({name:c,outcome:m})=>c===a&&m==="created"),i=s(U)?e.gates.filter(({doubt:a})=>a):[];return[...ot("Your CI",Hn([e.ciWorkflows.join(", ")])),...s(tt)?ww(t):[],...ot("Setup",Hn([n.setup])),...ot("Gates",Hn(n.gates.map(({command:a})=>a))),...n.proof.command?ot("Proof",[n.proof.command]):[],...ot("Not sure",i.map(({command:a,doubt:c})=>`${ir(
a)}
  A comment in the settings: it ${c}.`)),...s(tt)?ot("Left out",yw(t)):[],"",...o.flatMap(({name:a,outcome:c})=>ot(c,[a+(c==="kept"?gw:"")])),...[...r,...s(tt)?kw(t):[]].flatMap(({level:a,text:c,fix:m})=>["",...ot(a,[c,...m?[`Fix: ${m}`]:[]])])]}function ww({project:t}){let{container:e,services:o}=t.environment,n=r=>{let[{uses:s,run:i=""}]=ko(r);return s?_i({uses:s}):ir(i)};return[...ot("Read from",[...t.sources.map(({workflow:r,id:s})=>`${r.file}, job ${s}`),...t.guessed.length>0?[`lock files, \
as a guess: ${t.guessed.join(", ")}`]:[]]),...ot("Container",e?[e.image]:[]),...ot("Services",Object.values(o).map(({image:r})=>r)),...ot("Toolchain",Hn(t.toolchain.map(n))),...ot("Variables",[Ue(t).join(", ")])]}var yw=({project:t})=>[...Ms(t.leftOut,({why:e})=>e)].map(([e,o])=>{let n=[...new Set(o.map(({what:r})=>r))];return`${n.join(", ")}
  ${n.length>1?"Each":"It"} ${e}.`});function kw({project:t,settings:e,cloud:o}){let n=kl(t.toolchain),r=Ue(t).filter(i=>!e.env.includes(i));return[!t.gates.some(({kind:i})=>i==="test")&&{level:"warning",text:"Ralph found no test command in this repository's workflows.",fix:`Check \`setup\` and \`gates\` in ${U}.`},...t.leftOut.filter(({isVersion:i})=>i).map(({what:i})=>({level:"warning",text:`The worker lacks ${i}, so that step may fail or install another version.`,fix:`Set it in ${tt}.`})),o!==
void 0&&{level:"warning",text:Ui,fix:Hi},r.length>0&&{level:"warning",text:`CI's commands get ${r.join(", ")}, but the gates and the agent do not.`,fix:`Add the names to \`env\` in ${U}, and run \`ralph setup --force\`.`},/macos/i.test(t.runner?.join()??"")&&{level:"note",text:"CI tests on macOS alone, where a minute costs about ten times as much as on Linux."},t.environment.container!==void 0&&{level:"note",text:"The worker runs in CI's container, which needs git 2.31 or later. `ralph doctor --\
live` tries it."},n.length>0&&{level:"note",text:`Not pinned to a commit, as in CI: ${n.join(", ")}.`}].filter(i=>i!==!1)}import{homedir as Ow}from"node:os";import{join as _l}from"node:path";var $l=Dl(jl(),1);import{randomBytes as vw}from"node:crypto";import{once as Tw}from"node:events";async function Ol(t){let e=vw(16).toString("hex"),o=(0,$l.createServer)().listen(0,"127.0.0.1");await Tw(o,"listening");let n=`http://127.0.0.1:${o.address().port}`,r=JSON.stringify({...t.manifest,redirect_url:`${n}/registered`}),s=Uo`<form method="post" action="${t.form}?state=${e}">
    <p>GitHub will show the App's name and let you change it.</p>
    <input type="hidden" name="manifest" value="${r}" /><button>Register the App on GitHub</button>
  </form>`;try{return await new Promise((i,a)=>{setTimeout(a,36e5,new Error("No App was registered within an hour. Run the command again.")).unref(),o.on("request",({url:c=""},m)=>{let p=new URLSearchParams(c.split("?")[1]);if(p.get("state")!==e)return void m.writeHead(404).end("Open the address that Ralph printed.");let l=p.get("code"),f=l?Uo`<p>GitHub has registered the App. Go back to the terminal.</p>`:s;m.writeHead(200,{"content-type":"text/html; charset=utf-8","cache-control":"no-store"});
let u=Uo`<!doctype html><title>Ralph</title>
          <body style="font: 1.1rem system-ui; margin: 4rem">
            ${f}
          </body>`;m.end(u.text,()=>l&&i(l))}),t.listening(`${n}/?state=${e}`)})}finally{o.close().closeAllConnections()}}import{mkdir as Sw,writeFile as El}from"node:fs/promises";import{join as $w}from"node:path";var xl=t=>Sw(t,{recursive:!0,mode:448});async function Rl(t,e,o){let n=$w(e,`${o.hostname}-app-${Number(t.id)}`),[r,s]=[`${n}.pem`,`${n}.env`],i={APP_ID:String(t.id),PRIVATE_KEY_PATH:r,...t.webhook_secret&&{WEBHOOK_SECRET:t.webhook_secret},...o.pathname.endsWith("/api/v3")&&{GHE_HOST:o.host,GHE_PROTOCOL:o.protocol.slice(0,-1)}},a=Object.entries(i).map(([c,m])=>`${c}=${Ge(m)}
`);return await El(r,t.pem,{mode:384}),await El(s,a.join(""),{mode:384}),{clientId:t.client_id,page:t.html_url,keyFile:r,envFile:s}}var Ew=34;async function Cs({owner:t,repo:e},o){let n=dt(),r=Vs(n),s=_l(process.env.XDG_CONFIG_HOME||_l(Ow(),".config"),"ralph");await xl(s);let i=await Jt()??await se(n),{type:a}=(await i.rest.users.getByUsername({username:t})).data,c=await Ol({form:`${r}${a==="Organization"?`/organizations/${t}`:""}/settings/apps/new`,manifest:{name:`Ralph for ${t}`.slice(0,Ew),url:`${r}/${t}/${e}`,public:!1,default_permissions:co,...o&&{hook_attributes:{url:o},default_events:mo}},listening:l=>console.log(`
To register the App, open this in a browser on this machine:
  ${l}`)}),{data:m}=await(await se(n)).rest.apps.createFromManifest({code:c}),p=await Rl(m,s,new URL(n));return console.log(`Registered. Its key is in ${p.keyFile}`),p}var Il=(t,e=[])=>[...e,t],Al=(t,e)=>o=>{if(!t.test(o))throw new vt(`Write it as ${e}.`);return o},Rw=Al(/^[\w-]+\/[\w./-]+@[\w./-]+$/,"OWNER/REPO@REF"),_w=Al(/^https?:\/\/[^\s/]+\S*$/,"https://HOST/api/github/webhooks");function Pl(t){t.command("setup").description("write Ralph's workflows and settings into this repository").addOption(new Bt("--mode <mode>","where the controller runs (default: actions, with no server)").choices(Gn)).addOption(new Bt("--agent <name>","the coding agent (default: c\
laude)").choices(_s)).addOption(new Bt("--agent-command <command>","your own agent").conflicts("agent")).addOption(new Bt("--cloud <name>","get the model from your cloud account, through OIDC").choices(_o)).option("--action <owner/repo@ref>","use this published Action instead of a copy",Rw).option("--runner <labels>","the worker's runner (default: as CI's)",Is).option("--setup <command>","the command that installs dependencies").option("--gate <command>","a check after each iteration; may be rep\
eated",Il).option("--ci <workflow>","the name of a CI workflow to wake on; may be repeated",Il).option("--enterprise","write for GitHub Enterprise Server (default: from GITHUB_API_URL)").option("--repo <owner/name>","the repository on GitHub (default: origin)",St).option("--register-app","register a GitHub App in your browser").option("--webhook-url <url>","where GitHub reaches `ralph serve`",_w).option("--force","upgrade the workflows, keeping your edits, and the Action's copy").option("-y, --y\
es","ask nothing, and take every default").action(Iw)}async function Iw(t){let e=await lo(),o=t.repo??await Me(e,dt()),n={...t,agent:t.agentCommand?{command:t.agentCommand}:t.agent,gates:t.gate?.map(l=>({pathPrefix:"",command:l})),ciWorkflows:t.ci,enterprise:t.enterprise||dt().endsWith("/api/v3")||void 0},r=!t.yes&&process.stdin.isTTY&&process.stdout.isTTY,s=xw(new URL("..",import.meta.url)),i=await vl({dir:e,packageRoot:s,findCommit:o&&Aw},n,r?Di:Mi),a=await Pw(o);console.log(q([...Sl(i),"",a.text].
join(`
`)));let c=t.registerApp?await Cw(o,i.mode,t.webhookUrl):void 0,p=nl(i,{labelled:a.made,app:c}).flatMap(([l,...f],u)=>[`  ${u+1}. ${l}`,...f.map(h=>`       ${h}`)]);console.log(["","What is left for you:",...p].join(`
`))}async function Aw(t,e){try{return(await(await Jt())?.rest.repos.getCommit({...St(t),ref:`tags/${e}`}))?.data.sha}catch{return}}async function Pw(t){let e=o=>({made:!1,text:`No labels were created. ${o}`});if(!t)return e(Ne);try{let o=await Jt();if(!o)return e(po);let n=await Gi({github:o,at:t});return{made:!0,text:n>0?`Created ${ee(n,"label")}.`:"The labels exist."}}catch(o){return e(Ho(o))}}function Cw(t,e,o){if(!t)throw new Error("To register the App, name the repository with --repo OWNER/\
NAME.");if(e==="actions")return Cs(t,void 0);if(!o)throw new Error("To register an App that you host, give its address with --webhook-url.");let n=new URL(o);return Cs(t,n.pathname==="/"?`${n.origin}/api/github/webhooks`:n.href)}var Lw=10,Fw={running:"cyan",waiting:"yellow",blocked:"red",stopped:"red",ready:"green",merged:"green"};async function Cl({json:t}){let e=await pt(process.cwd()),o=Gt.filter(i=>ft(e.gitDir,i)),n=new Set([...o,...Vt(e.root),"main"]),[r,...s]=[...n].flatMap(i=>Nw(e.root,i,o.includes(i))??[]);if(!r)throw new Error(`${$r().message} For the tasks on GitHub, give --repo OWNER/NAME.`);if(t)return K({...r.fields,beside:s.map(({fields:i})=>i)});console.log([r,...s].map(({text:i})=>i).join(`

`))}function Nw(t,e,o){let n=B(t,e),r=Xt(n);if(!r){let f=w(n.task)?.trim();if(!f)return;let[u,h]=[Qt(f),"It has not begun. Start it with `ralph run`."];return{fields:{version:1,status:"waiting",reason:h,...{attempt:1,iteration:0,costUsd:0},title:u,items:[],active:o},text:`${D(u)}
${h}`}}let s=Ko(n).map(f=>({state:Xt(f),input:we(f)})),i=s.flatMap(f=>f.state??[]),a={state:r,input:we(n)},c=Ae(a,[a,...s]),m=f=>ut(f)==="running"||To(f)&&!f.branch.name,p=[...[r,...i].map(f=>Mw(f,m(f)&&!o)),Y(process.stdout,Pe(c)),`Logs: ${gt(n.logs)}`];return{fields:{...oo(r),active:o,linked:i.map(oo),repositories:c},text:p.filter(Boolean).join(`

`)}}function Mw(t,e){let{stdout:o}=process,n=Nt(o),r=m=>nt(D(m),je(o)),s=ut(t),i=`iteration ${t.iteration}, attempt ${Ti(t)} of ${t.maxAttempts}`,a=t.items.map(({id:m,status:p,attempt:l})=>r(`  ${p.padEnd(9)} ${zt(t,m).title}${l>1?` (attempt ${l})`:""}`));return[[n("bold",r(`${t.origin?.parent?`${t.id.repo}: `:""}${t.title}`)),`${e?n("yellow","interrupted"):n(Fw[s],s)}${t.branch.name&&` on ${t.branch.name}`}: ${i}`,Y(o,`${e?Pn:D(Ln(t))}
It has cost ${Ce([t])}.`),...t.pullRequest?[t.pullRequest.url]:[]],[Y(o,D(Cn(t)),"  ")],t.specs.length&&t.stage!=="planning"?a:[],t.history.slice(-Lw).map(m=>r(Dw(m)))].flatMap(m=>m.join(`
`)||[]).join(`

`)}function Dw({iteration:t,role:e,commit:o="",costUsd:n,outcome:r}){let s=n===void 0?"?":oe(n);return`${`#${t}`.padStart(5)} ${e.padEnd(10)} ${o.slice(0,7).padEnd(7)} ${s.padStart(7)}  ${r}`}function Ll(t){t.command("status").description("show the local task, or with --repo the tasks on GitHub").option("--repo <owner/name>","the repository on GitHub",St).option("--json","print it as JSON").action(async e=>{if(!e.repo)return Cl(e);let{showTasks:o}=await import("./cli-figures-FHGEHLF5.js");await o(e.repo,e)})}import{existsSync as jw}from"node:fs";import{readFile as Ww,stat as Gw}from"node:fs/promises";import{join as Uw}from"node:path";function Nl(t){t.command("tasks").description("show how a task list is read").argument("<file>","a Markdown list, a prd.json, Task Master's tasks.json, or a spec folder").option("--json","print the counts and the next item as JSON").action(async(e,o)=>{let n=cr.map(m=>Uw(e,m)).find(jw)??e,r=na(n)??ia(n,await Hw(n));if("problem"in r)throw new Error(`The task list ${n} cannot be used. ${r.problem}`);let{items:s,done:i,optional:a,next:c}=r;o.json?K({open:s.length,done:i,optional:a,next:c}):console.
log(q([Bw(r),r.note].join(`
`).trimEnd()))})}async function Hw(t){let e=await Gw(t).catch(()=>{});if(!e)throw new Error(`Cannot read ${t}: there is no such file. Name a task list or a spec folder.`);if(e.isDirectory())throw new Error(`The folder ${t} holds none of ${cr.join(", ")}. Name the list itself.`);let o=`The task list ${t} is longer than ${5e5} characters.`;if(e.size>5e5*4)throw new Error(`${o} Split it into several lists.`);return Ww(t,"utf8")}function Bw({items:t,done:e,optional:o}){let n=Math.max(0,...t.map(({id:i})=>i.
length)),r=t.map((i,a)=>{let c=ra(i).join(", "),m=[c!==(t[a-1]?.id??"")&&(c?`after ${c}`:"waits for nothing"),i.verdictWith&&`judged with ${i.verdictWith}`,i.repo&&`in ${i.repo}`,i.research&&"research"].filter(Boolean);return`${i.id.padEnd(n)}  ${nt(i.title,80)}${m.length>0?`  (${m.join("; ")})`:""}`}),s=`${t.length} open, ${e} done, ${o} optional.`;return r.length>0?`${r.join(`
`)}

${s}`:`${s} With no open tasks, Ralph has nothing to do.`}var bt=new Fs("ralph").description(Jn.description).version(Jn.version);Pl(bt);za(bt);Mp(bt);Wp(bt);Ll(bt);Gp(bt);Up(bt);Ja(bt);Nl(bt);process.stdout.on("error",t=>{if(t.code!=="EPIPE"&&t.code!=="EIO")throw t});try{await bt.parseAsync()}catch(t){console.error(`ralph: ${Ho(t)}`),process.exitCode=1}
