#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as Ke,l as Ue}from"./cli-chunk-ZWSJGUMO.js";import{I as Fe,fa as ye,i as We,j as Q,k as De,m as Be,o as Ae,p as ae,pa as It,q as Pe,r as de,s as re,v as Ge,w as ze}from"./cli-chunk-3SJJNXYP.js";import{b as oe,d as Me}from"./cli-chunk-OVIW22UQ.js";var pe=oe((fn,lt)=>{"use strict";var at="[^\\\\/]",Jt="(?=.)",it="[^/]",we="(?:\\/|$)",ut="(?:^|\\/)",Ce=`\\.{1,2}${we}`,Zt="(?!\\.)",er=`(?!${ut}${Ce})`,tr=`(?!\\.{0,1}${we})`,rr=`(?!${Ce})`,nr="[^.\\/]",sr=`${it}*?`,or="/",ct={DOT_LITERAL:"\\.",PLUS_LITERAL:"\\+",QMARK_LITERAL:"\\?",SLASH_LITERAL:"\\/",ONE_CHAR:Jt,QMARK:it,END_ANCHOR:we,DOTS_SLASH:Ce,NO_DOT:Zt,NO_DOTS:er,NO_DOT_SLASH:tr,NO_DOTS_SLASH:rr,QMARK_NO_DOT:nr,STAR:sr,START_ANCHOR:ut,SEP:or},ar={...ct,SLASH_LITERAL:"[\\\\/]",QMARK:at,
STAR:`${at}*?`,DOTS_SLASH:"\\.{1,2}(?:[\\\\/]|$)",NO_DOT:"(?!\\.)",NO_DOTS:"(?!(?:^|[\\\\/])\\.{1,2}(?:[\\\\/]|$))",NO_DOT_SLASH:"(?!\\.{0,1}(?:[\\\\/]|$))",NO_DOTS_SLASH:"(?!\\.{1,2}(?:[\\\\/]|$))",QMARK_NO_DOT:"[^.\\\\/]",START_ANCHOR:"(?:^|[\\\\/])",END_ANCHOR:"(?:[\\\\/]|$)",SEP:"\\"},ir={__proto__:null,alnum:"a-zA-Z0-9",alpha:"a-zA-Z",ascii:"\\x00-\\x7F",blank:" \\t",cntrl:"\\x00-\\x1F\\x7F",digit:"0-9",graph:"\\x21-\\x7E",lower:"a-z",print:"\\x20-\\x7E ",punct:"\\-!\"#$%&'()\\*+,./:;<=>?@[\\]^\
_`{|}~",space:" \\t\\r\\n\\v\\f",upper:"A-Z",word:"A-Za-z0-9_",xdigit:"A-Fa-f0-9"};lt.exports={DEFAULT_MAX_EXTGLOB_RECURSION:0,MAX_LENGTH:1024*64,POSIX_REGEX_SOURCE:ir,REGEX_BACKSLASH:/\\(?![*+?^${}(|)[\]])/g,REGEX_NON_SPECIAL_CHARS:/^[^@![\].,$*+?^{}()|\\/]+/,REGEX_SPECIAL_CHARS:/[-*+?.^${}(|)[\]]/,REGEX_SPECIAL_CHARS_BACKREF:/(\\?)((\W)(\3*))/g,REGEX_SPECIAL_CHARS_GLOBAL:/([-*+?.^${}(|)[\]])/g,REGEX_REMOVE_BACKSLASH:/(?:\[.*?[^\\]\]|\\(?=.))/g,REPLACEMENTS:{__proto__:null,"***":"*","**/**":"**",
"**/**/**":"**"},CHAR_0:48,CHAR_9:57,CHAR_UPPERCASE_A:65,CHAR_LOWERCASE_A:97,CHAR_UPPERCASE_Z:90,CHAR_LOWERCASE_Z:122,CHAR_LEFT_PARENTHESES:40,CHAR_RIGHT_PARENTHESES:41,CHAR_ASTERISK:42,CHAR_AMPERSAND:38,CHAR_AT:64,CHAR_BACKWARD_SLASH:92,CHAR_CARRIAGE_RETURN:13,CHAR_CIRCUMFLEX_ACCENT:94,CHAR_COLON:58,CHAR_COMMA:44,CHAR_DOT:46,CHAR_DOUBLE_QUOTE:34,CHAR_EQUAL:61,CHAR_EXCLAMATION_MARK:33,CHAR_FORM_FEED:12,CHAR_FORWARD_SLASH:47,CHAR_GRAVE_ACCENT:96,CHAR_HASH:35,CHAR_HYPHEN_MINUS:45,CHAR_LEFT_ANGLE_BRACKET:60,
CHAR_LEFT_CURLY_BRACE:123,CHAR_LEFT_SQUARE_BRACKET:91,CHAR_LINE_FEED:10,CHAR_NO_BREAK_SPACE:160,CHAR_PERCENT:37,CHAR_PLUS:43,CHAR_QUESTION_MARK:63,CHAR_RIGHT_ANGLE_BRACKET:62,CHAR_RIGHT_CURLY_BRACE:125,CHAR_RIGHT_SQUARE_BRACKET:93,CHAR_SEMICOLON:59,CHAR_SINGLE_QUOTE:39,CHAR_SPACE:32,CHAR_TAB:9,CHAR_UNDERSCORE:95,CHAR_VERTICAL_LINE:124,CHAR_ZERO_WIDTH_NOBREAK_SPACE:65279,extglobChars(e){return{"!":{type:"negate",open:"(?:(?!(?:",close:`))${e.STAR})`},"?":{type:"qmark",open:"(?:",close:")?"},"+":{
type:"plus",open:"(?:",close:")+"},"*":{type:"star",open:"(?:",close:")*"},"@":{type:"at",open:"(?:",close:")"}}},globChars(e){return e===!0?ar:ct}}});var fe=oe(P=>{"use strict";var{REGEX_BACKSLASH:ur,REGEX_REMOVE_BACKSLASH:cr,REGEX_SPECIAL_CHARS:lr,REGEX_SPECIAL_CHARS_GLOBAL:pr}=pe();P.isObject=e=>e!==null&&typeof e=="object"&&!Array.isArray(e);P.hasRegexChars=e=>lr.test(e);P.isRegexChar=e=>e.length===1&&P.hasRegexChars(e);P.escapeRegex=e=>e.replace(pr,"\\$1");P.toPosixSlashes=e=>e.replace(ur,"/");P.isWindows=()=>{if(typeof navigator<"u"&&navigator.platform){let e=navigator.platform.toLowerCase();return e==="win32"||e==="windows"}return typeof process<
"u"&&process.platform?process.platform==="win32":!1};P.removeBackslashes=e=>e.replace(cr,r=>r==="\\"?"":r);P.escapeLast=(e,r,t)=>{let a=e.lastIndexOf(r,t);return a===-1?e:e[a-1]==="\\"?P.escapeLast(e,r,a-1):`${e.slice(0,a)}\\${e.slice(a)}`};P.removePrefix=(e,r={})=>{let t=e;return t.startsWith("./")&&(t=t.slice(2),r.prefix="./"),t};P.wrapOutput=(e,r={},t={})=>{let a=t.contains?"":"^",u=t.contains?"":"$",c=`${a}(?:${e})${u}`;return r.negated===!0&&(c=`(?:^(?!${c}).*$)`),c};P.basename=(e,{windows:r}={})=>{
let t=e.split(r?/[\\/]/:"/"),a=t[t.length-1];return a===""?t[t.length-2]:a}});var mt=oe((gn,_t)=>{"use strict";var pt=fe(),{CHAR_ASTERISK:Le,CHAR_AT:fr,CHAR_BACKWARD_SLASH:ue,CHAR_COMMA:hr,CHAR_DOT:ke,CHAR_EXCLAMATION_MARK:ve,CHAR_FORWARD_SLASH:bt,CHAR_LEFT_CURLY_BRACE:Te,CHAR_LEFT_PARENTHESES:me,CHAR_LEFT_SQUARE_BRACKET:gr,CHAR_PLUS:dr,CHAR_QUESTION_MARK:ft,CHAR_RIGHT_CURLY_BRACE:br,CHAR_RIGHT_PARENTHESES:ht,CHAR_RIGHT_SQUARE_BRACKET:_r}=pe(),gt=e=>e===bt||e===ue,dt=e=>{e.isPrefix!==!0&&(e.depth=e.isGlobstar?1/0:1)},mr=(e,r)=>{let t=r||{},a=e.length-1,u=t.parts===!0||t.tokens===
!0||t.scanToEnd===!0,c=[],i=[],f=[],h=e,S=-1,m=0,N=0,L=!1,D=!1,A=!1,O=!1,J=!1,j=!1,y=!1,q=!1,Z=!1,M=!1,H=0,G,g,_={value:"",depth:0,isGlob:!1},n=()=>S>=a,W=()=>h.charCodeAt(S+1),k=()=>(G=g,h.charCodeAt(++S));for(;S<a;){g=k();let R;if(g===ue){y=_.backslashes=!0,g=k(),g===Te&&(j=!0);continue}if(j===!0||g===Te){for(H++;n()!==!0&&(g=k());){if(g===ue){y=_.backslashes=!0,k();continue}if(g===Te){H++;continue}if(j!==!0&&g===ke&&(g=k())===ke){if(L=_.isBrace=!0,A=_.isGlob=!0,M=!0,u===!0)continue;break}if(j!==
!0&&g===hr){if(L=_.isBrace=!0,A=_.isGlob=!0,M=!0,u===!0)continue;break}if(g===br&&(H--,H===0)){j=!1,L=_.isBrace=!0,M=!0;break}}if(u===!0)continue;break}if(g===bt){if(c.push(S),i.push(_),_={value:"",depth:0,isGlob:!1},M===!0)continue;if(G===ke&&S===m+1){m+=2;continue}N=S+1;continue}if(t.noext!==!0&&(g===dr||g===fr||g===Le||g===ft||g===ve)===!0&&W()===me){if(A=_.isGlob=!0,O=_.isExtglob=!0,M=!0,g===ve&&S===m&&(Z=!0),u===!0){let z=0;for(;n()!==!0&&(g=k());){if(g===ue){y=_.backslashes=!0,k();continue}
if(g===me){z++;continue}if(g===ht&&--z===0){M=!0;break}}continue}break}if(g===Le){if(G===Le&&(J=_.isGlobstar=!0),A=_.isGlob=!0,M=!0,u===!0)continue;break}if(g===ft){if(A=_.isGlob=!0,M=!0,u===!0)continue;break}if(g===gr){for(;n()!==!0&&(R=k());){if(R===ue){y=_.backslashes=!0,k();continue}if(R===_r){D=_.isBracket=!0,A=_.isGlob=!0,M=!0;break}}if(u===!0)continue;break}if(t.nonegate!==!0&&g===ve&&S===m){q=_.negated=!0,m++;continue}if(t.noparen!==!0&&g===me){if(A=_.isGlob=!0,u===!0){let B=1;for(;n()!==
!0&&(g=k());){if(g===ue){y=_.backslashes=!0,k();continue}if(g===me){B++;continue}if(g===ht&&--B===0){M=!0;break}}continue}break}if(A===!0){if(M=!0,u===!0)continue;break}}t.noext===!0&&(O=!1,A=!1);let w=h,o="",s="";m>0&&(o=h.slice(0,m),h=h.slice(m),N-=m),w&&A===!0&&N>0?(w=h.slice(0,N),s=h.slice(N)):A===!0?(w="",s=h):w=h,w&&w!==""&&w!=="/"&&w!==h&&gt(w.charCodeAt(w.length-1))&&(w=w.slice(0,-1)),t.unescape===!0&&(s&&(s=pt.removeBackslashes(s)),w&&y===!0&&(w=pt.removeBackslashes(w)));let U={prefix:o,
input:e,start:m,base:w,glob:s,isBrace:L,isBracket:D,isGlob:A,isExtglob:O,isGlobstar:J,negated:q,negatedExtglob:Z};if(t.tokens===!0&&(U.maxDepth=0,gt(g)||i.push(_),U.tokens=i),t.parts===!0||t.tokens===!0){let R;for(let v=0;v<c.length;v++){let ne=R!==void 0?R+1:m,le=c[v],ee=e.slice(ne,le);t.tokens&&(v===0&&m!==0?(i[v].isPrefix=!0,i[v].value=o):i[v].value=ee,dt(i[v]),U.maxDepth+=i[v].depth),le>=m&&(f.push(ee),R=le)}let B=R!==void 0?R+1:m,z=e.slice(B);f.push(z),t.tokens&&R&&R+1<e.length&&(i[i.length-
1].value=z,dt(i[i.length-1]),U.maxDepth+=i[i.length-1].depth),U.slashes=c,U.parts=f}return U};_t.exports=mr});var Et=oe((dn,yt)=>{"use strict";var he=pe(),K=fe(),{MAX_LENGTH:Re,POSIX_REGEX_SOURCE:Rr,REGEX_NON_SPECIAL_CHARS:Ar,REGEX_SPECIAL_CHARS_BACKREF:yr,REPLACEMENTS:Rt}=he,Er=(e,r)=>{if(typeof r.expandRange=="function")return r.expandRange(...e,r);e.sort();let t=`[${e.join("-")}]`;try{new RegExp(t)}catch{return e.map(u=>K.escapeRegex(u)).join("..")}return t},ce=(e,r)=>`Missing ${e}: "${r}" - use "\\\\${r}" to match literal characters`,At=e=>{let r=[],t=0,a=0,u=0,c="",i=!1;for(let f of e){if(i===!0){c+=
f,i=!1;continue}if(f==="\\"){c+=f,i=!0;continue}if(f==='"'){u=u===1?0:1,c+=f;continue}if(u===0){if(f==="[")t++;else if(f==="]"&&t>0)t--;else if(t===0){if(f==="(")a++;else if(f===")"&&a>0)a--;else if(f==="|"&&a===0){r.push(c),c="";continue}}}c+=f}return r.push(c),r},xr=e=>{let r=!1;for(let t of e){if(r===!0){r=!1;continue}if(t==="\\"){r=!0;continue}if(/[?*+@!()[\]{}]/.test(t))return!1}return!0},He=e=>{let r=e.trim(),t=!0;for(;t===!0;)t=!1,/^@\([^\\()[\]{}|]+\)$/.test(r)&&(r=r.slice(2,-1),t=!0);if(xr(
r))return r.replace(/\\(.)/g,"$1")},Sr=e=>{let r=e.map(He).filter(Boolean);for(let t=0;t<r.length;t++)for(let a=t+1;a<r.length;a++){let u=r[t],c=r[a],i=u[0];if(!(!i||u!==i.repeat(u.length)||c!==i.repeat(c.length))&&(u===c||u.startsWith(c)||c.startsWith(u)))return!0}return!1},Oe=(e,r=!0)=>{if(e[0]!=="+"&&e[0]!=="*"||e[1]!=="(")return;let t=0,a=0,u=0,c=!1;for(let i=1;i<e.length;i++){let f=e[i];if(c===!0){c=!1;continue}if(f==="\\"){c=!0;continue}if(f==='"'){u=u===1?0:1;continue}if(u!==1){if(f==="["){
t++;continue}if(f==="]"&&t>0){t--;continue}if(!(t>0)){if(f==="("){a++;continue}if(f===")"&&(a--,a===0))return r===!0&&i!==e.length-1?void 0:{type:e[0],body:e.slice(2,i),end:i}}}}},$r=e=>`${e.length===1?K.escapeRegex(e[0]):`[${e.map(t=>K.escapeRegex(t)).join("")}]`}*`,wr=e=>{let r=0,t=[];for(;r<e.length;){let a=Oe(e.slice(r),!1);if(!a||a.type!=="*")return;let u=At(a.body).map(i=>i.trim());if(u.length!==1)return;let c=He(u[0]);if(!c||c.length!==1)return;t.push(c),r+=a.end+1}if(!(t.length<1))return t},
Cr=e=>{let r=0,t=e.trim(),a=Oe(t);for(;a;)r++,t=a.body.trim(),a=Oe(t);return r},Lr=(e,r)=>{if(r.maxExtglobRecursion===!1)return{risky:!1};let t=typeof r.maxExtglobRecursion=="number"?r.maxExtglobRecursion:he.DEFAULT_MAX_EXTGLOB_RECURSION,a=At(e).map(f=>f.trim());if(a.length>1&&(a.some(f=>f==="")||a.some(f=>/^[*?]+$/.test(f))||Sr(a)))return{risky:!0};let u=[],c=!1,i=!0;for(let f of a){let h=wr(f);if(h){c=!0,u.push(...h);continue}let S=He(f);if(S&&S.length===1){u.push(S);continue}if(i=!1,Cr(f)>t)return{
risky:!0}}return c?i?{risky:!0,safeOutput:$r([...new Set(u)])}:{risky:!0}:{risky:!1}},Ie=(e,r)=>{if(typeof e!="string")throw new TypeError("Expected a string");e=Rt[e]||e;let t={...r},a=typeof t.maxLength=="number"?Math.min(Re,t.maxLength):Re,u=e.length;if(u>a)throw new SyntaxError(`Input length: ${u}, exceeds maximum allowed length: ${a}`);let c={type:"bos",value:"",output:t.prepend||""},i=[c],f=t.capture?"":"?:",h=he.globChars(t.windows),S=he.extglobChars(h),{DOT_LITERAL:m,PLUS_LITERAL:N,SLASH_LITERAL:L,
ONE_CHAR:D,DOTS_SLASH:A,NO_DOT:O,NO_DOT_SLASH:J,NO_DOTS_SLASH:j,QMARK:y,QMARK_NO_DOT:q,STAR:Z,START_ANCHOR:M}=h,H=p=>`(${f}(?:(?!${M}${p.dot?A:m}).)*?)`,G=t.dot?"":O,g=t.dot?y:q,_=t.bash===!0?H(t):Z;t.capture&&(_=`(${_})`),typeof t.noext=="boolean"&&(t.noextglob=t.noext);let n={input:e,index:-1,start:0,dot:t.dot===!0,consumed:"",output:"",prefix:"",backtrack:!1,negated:!1,brackets:0,braces:0,parens:0,quotes:0,globstar:!1,tokens:i};e=K.removePrefix(e,n),u=e.length;let W=[],k=[],w=[],o=c,s,U=()=>n.
index===u-1,R=n.peek=(p=1)=>e[n.index+p],B=n.advance=()=>e[++n.index]||"",z=()=>e.slice(n.index+1),v=(p="",$=0)=>{n.consumed+=p,n.index+=$},ne=p=>{n.output+=p.output!=null?p.output:p.value,v(p.value)},le=()=>{let p=1;for(;R()==="!"&&(R(2)!=="("||R(3)==="?");)B(),n.start++,p++;return p%2===0?!1:(n.negated=!0,n.start++,!0)},ee=p=>{n[p]++,w.push(p)},V=p=>{n[p]--,w.pop()},d=p=>{if(o.type==="globstar"){let $=n.braces>0&&(p.type==="comma"||p.type==="brace"),l=p.extglob===!0||W.length&&(p.type==="pipe"||
p.type==="paren");p.type!=="slash"&&p.type!=="paren"&&!$&&!l&&(n.output=n.output.slice(0,-o.output.length),o.type="star",o.value="*",o.output=_,n.output+=o.output)}if(W.length&&p.type!=="paren"&&(W[W.length-1].inner+=p.value),(p.value||p.output)&&ne(p),o&&o.type==="text"&&p.type==="text"){o.output=(o.output||o.value)+p.value,o.value+=p.value;return}p.prev=o,i.push(p),o=p},ge=(p,$)=>{let l={...S[$],conditions:1,inner:""};l.prev=o,l.parens=n.parens,l.output=n.output,l.startIndex=n.index,l.tokensIndex=
i.length;let b=(t.capture?"(":"")+l.open;ee("parens"),d({type:p,value:$,output:n.output?"":D}),d({type:"paren",extglob:!0,value:B(),output:b}),W.push(l)},Ht=p=>{let $=e.slice(p.startIndex,n.index+1),l=e.slice(p.startIndex+2,n.index),b=Lr(l,t);if((p.type==="plus"||p.type==="star")&&b.risky){let E=b.safeOutput?(p.output?"":D)+(t.capture?`(${b.safeOutput})`:b.safeOutput):void 0,X=i[p.tokensIndex];X.type="text",X.value=$,X.output=E||K.escapeRegex($);for(let te=p.tokensIndex+1;te<i.length;te++)i[te].
value="",i[te].output="",delete i[te].suffix;n.output=p.output+X.output,n.backtrack=!0,d({type:"paren",extglob:!0,value:s,output:""}),V("parens");return}let x=p.close+(t.capture?")":""),T;if(p.type==="negate"){let E=_;if(p.inner&&p.inner.length>1&&p.inner.includes("/")&&(E=H(t)),(E!==_||U()||/^\)+$/.test(z()))&&(x=p.close=`)$))${E}`),p.inner.includes("*")&&(T=z())&&/^\.[^\\/.]+$/.test(T)){let X=Ie(T,{...r,fastpaths:!1}).output;x=p.close=`)${X})${E})`}p.prev.type==="bos"&&(n.negatedExtglob=!0)}d(
{type:"paren",extglob:!0,value:s,output:x}),V("parens")};if(t.fastpaths!==!1&&!/(^[*!]|[/()[\]{}"])/.test(e)){let p=!1,$=e.replace(yr,(l,b,x,T,E,X)=>T==="\\"?(p=!0,l):T==="?"?b?b+T+(E?y.repeat(E.length):""):X===0?g+(E?y.repeat(E.length):""):y.repeat(x.length):T==="."?m.repeat(x.length):T==="*"?b?b+T+(E?_:""):_:b?l:`\\${l}`);return p===!0&&(t.unescape===!0?$=$.replace(/\\/g,""):$=$.replace(/\\+/g,l=>l.length%2===0?"\\\\":l?"\\":"")),$===e&&t.contains===!0?(n.output=e,n):(n.output=K.wrapOutput($,n,
r),n)}for(;!U();){if(s=B(),s==="\0")continue;if(s==="\\"){let l=R();if(l==="/"&&t.bash!==!0||l==="."||l===";")continue;if(!l){s+="\\",d({type:"text",value:s});continue}let b=/^\\+/.exec(z()),x=0;if(b&&b[0].length>2&&(x=b[0].length,n.index+=x,x%2!==0&&(s+="\\")),t.unescape===!0?s=B():s+=B(),n.brackets===0){d({type:"text",value:s});continue}}if(n.brackets>0&&(s!=="]"||o.value==="["||o.value==="[^")){if(t.posix!==!1&&s===":"){let l=o.value.slice(1);if(l.includes("[")&&(o.posix=!0,l.includes(":"))){
let b=o.value.lastIndexOf("["),x=o.value.slice(0,b),T=o.value.slice(b+2),E=Rr[T];if(E){o.value=x+E,n.backtrack=!0,B(),!c.output&&i.indexOf(o)===1&&(c.output=D);continue}}}(s==="["&&R()!==":"||s==="-"&&R()==="]")&&(s=`\\${s}`),s==="]"&&(o.value==="["||o.value==="[^")&&(s=`\\${s}`),t.posix===!0&&s==="!"&&o.value==="["&&(s="^"),o.value+=s,ne({value:s});continue}if(n.quotes===1&&s!=='"'){s=K.escapeRegex(s),o.value+=s,ne({value:s});continue}if(s==='"'){n.quotes=n.quotes===1?0:1,t.keepQuotes===!0&&d({
type:"text",value:s});continue}if(s==="("){ee("parens"),d({type:"paren",value:s});continue}if(s===")"){if(n.parens===0&&t.strictBrackets===!0)throw new SyntaxError(ce("opening","("));let l=W[W.length-1];if(l&&n.parens===l.parens+1){Ht(W.pop());continue}d({type:"paren",value:s,output:n.parens?")":"\\)"}),V("parens");continue}if(s==="["){if(t.nobracket===!0||!z().includes("]")){if(t.nobracket!==!0&&t.strictBrackets===!0)throw new SyntaxError(ce("closing","]"));s=`\\${s}`}else ee("brackets");d({type:"\
bracket",value:s});continue}if(s==="]"){if(t.nobracket===!0||o&&o.type==="bracket"&&o.value.length===1){d({type:"text",value:s,output:`\\${s}`});continue}if(n.brackets===0){if(t.strictBrackets===!0)throw new SyntaxError(ce("opening","["));d({type:"text",value:s,output:`\\${s}`});continue}V("brackets");let l=o.value.slice(1);if(o.posix!==!0&&l[0]==="^"&&!l.includes("/")&&(s=`/${s}`),o.value+=s,ne({value:s}),t.literalBrackets===!1||K.hasRegexChars(l))continue;let b=K.escapeRegex(o.value);if(n.output=
n.output.slice(0,-o.value.length),t.literalBrackets===!0){n.output+=b,o.value=b;continue}o.value=`(${f}${b}|${o.value})`,n.output+=o.value;continue}if(s==="{"&&t.nobrace!==!0){ee("braces");let l={type:"brace",value:s,output:"(",outputIndex:n.output.length,tokensIndex:n.tokens.length};k.push(l),d(l);continue}if(s==="}"){let l=k[k.length-1];if(t.nobrace===!0||!l){d({type:"text",value:s,output:s});continue}let b=")";if(l.dots===!0){let x=i.slice(),T=[];for(let E=x.length-1;E>=0&&(i.pop(),x[E].type!==
"brace");E--)x[E].type!=="dots"&&T.unshift(x[E].value);b=Er(T,t),n.backtrack=!0}if(l.comma!==!0&&l.dots!==!0){let x=n.output.slice(0,l.outputIndex),T=n.tokens.slice(l.tokensIndex);l.value=l.output="\\{",s=b="\\}",n.output=x;for(let E of T)n.output+=E.output||E.value}d({type:"brace",value:s,output:b}),V("braces"),k.pop();continue}if(s==="|"){W.length>0&&W[W.length-1].conditions++,d({type:"text",value:s});continue}if(s===","){let l=s,b=k[k.length-1];b&&w[w.length-1]==="braces"&&(b.comma=!0,l="|"),
d({type:"comma",value:s,output:l});continue}if(s==="/"){if(o.type==="dot"&&n.index===n.start+1){n.start=n.index+1,n.consumed="",n.output="",i.pop(),o=c;continue}d({type:"slash",value:s,output:L});continue}if(s==="."){if(n.braces>0&&o.type==="dot"){o.value==="."&&(o.output=m);let l=k[k.length-1];o.type="dots",o.output+=s,o.value+=s,l.dots=!0;continue}if(n.braces+n.parens===0&&o.type!=="bos"&&o.type!=="slash"){d({type:"text",value:s,output:m});continue}d({type:"dot",value:s,output:m});continue}if(s===
"?"){if(!(o&&o.value==="(")&&t.noextglob!==!0&&R()==="("&&R(2)!=="?"){ge("qmark",s);continue}if(o&&o.type==="paren"){let b=R(),x=s;(o.value==="("&&!/[!=<:]/.test(b)||b==="<"&&!/<([!=]|\w+>)/.test(z()))&&(x=`\\${s}`),d({type:"text",value:s,output:x});continue}if(t.dot!==!0&&(o.type==="slash"||o.type==="bos")){d({type:"qmark",value:s,output:q});continue}d({type:"qmark",value:s,output:y});continue}if(s==="!"){if(t.noextglob!==!0&&R()==="("&&(R(2)!=="?"||!/[!=<:]/.test(R(3)))){ge("negate",s);continue}
if(t.nonegate!==!0&&n.index===0){le();continue}}if(s==="+"){if(t.noextglob!==!0&&R()==="("&&R(2)!=="?"){ge("plus",s);continue}if(o&&o.value==="("||t.regex===!1){d({type:"plus",value:s,output:N});continue}if(o&&(o.type==="bracket"||o.type==="paren"||o.type==="brace")||n.parens>0){d({type:"plus",value:s});continue}d({type:"plus",value:N});continue}if(s==="@"){if(t.noextglob!==!0&&R()==="("&&R(2)!=="?"){d({type:"at",extglob:!0,value:s,output:""});continue}d({type:"text",value:s});continue}if(s!=="*"){
(s==="$"||s==="^")&&(s=`\\${s}`);let l=Ar.exec(z());l&&(s+=l[0],n.index+=l[0].length),d({type:"text",value:s});continue}if(o&&(o.type==="globstar"||o.star===!0)){o.type="star",o.star=!0,o.value+=s,o.output=_,n.backtrack=!0,n.globstar=!0,v(s);continue}let p=z();if(t.noextglob!==!0&&/^\([^?]/.test(p)){ge("star",s);continue}if(o.type==="star"){if(t.noglobstar===!0){v(s);continue}let l=o.prev,b=l.prev,x=l.type==="slash"||l.type==="bos",T=b&&(b.type==="star"||b.type==="globstar");if(t.bash===!0&&(!x||
p[0]&&p[0]!=="/")){d({type:"star",value:s,output:""});continue}let E=n.braces>0&&(l.type==="comma"||l.type==="brace"),X=W.length&&(l.type==="pipe"||l.type==="paren");if(!x&&l.type!=="paren"&&!E&&!X){d({type:"star",value:s,output:""});continue}for(;p.slice(0,3)==="/**";){let se=e[n.index+4];if(se&&se!=="/")break;p=p.slice(3),v("/**",3)}let te=U()||n.parens>0&&p===")".repeat(n.parens)&&!W.some(se=>se.type==="negate");if(l.type==="bos"&&U()){o.type="globstar",o.value+=s,o.output=H(t),n.output=o.output,
n.globstar=!0,v(s);continue}if(l.type==="slash"&&l.prev.type!=="bos"&&!T&&te){n.output=n.output.slice(0,-(l.output+o.output).length),l.output=`(?:${l.output}`,o.type="globstar",o.output=H(t)+(t.strictSlashes?")":"|$)"),o.value+=s,n.globstar=!0,n.output+=l.output+o.output,v(s);continue}if(l.type==="slash"&&l.prev.type!=="bos"&&p[0]==="/"){let se=p[1]!==void 0?"|$":"";n.output=n.output.slice(0,-(l.output+o.output).length),l.output=`(?:${l.output}`,o.type="globstar",o.output=`${H(t)}${L}|${L}${se})`,
o.value+=s,n.output+=l.output+o.output,n.globstar=!0,v(s+B()),d({type:"slash",value:"/",output:""});continue}if(l.type==="bos"&&p[0]==="/"){o.type="globstar",o.value+=s,o.output=`(?:^|${L}|${H(t)}${L})`,n.output=o.output,n.globstar=!0,v(s+B()),d({type:"slash",value:"/",output:""});continue}n.output=n.output.slice(0,-o.output.length),o.type="globstar",o.output=H(t),o.value+=s,n.output+=o.output,n.globstar=!0,v(s);continue}let $={type:"star",value:s,output:_};if(t.bash===!0){$.output=".*?",(o.type===
"bos"||o.type==="slash")&&($.output=G+$.output),d($);continue}if(o&&(o.type==="bracket"||o.type==="paren")&&t.regex===!0){$.output=s,d($);continue}(n.index===n.start||o.type==="slash"||o.type==="dot")&&(o.type==="dot"?(n.output+=J,o.output+=J):t.dot===!0?(n.output+=j,o.output+=j):(n.output+=G,o.output+=G),R()!=="*"&&(n.output+=D,o.output+=D)),d($)}for(;n.brackets>0;){if(t.strictBrackets===!0)throw new SyntaxError(ce("closing","]"));n.output=K.escapeLast(n.output,"["),V("brackets")}for(;n.parens>
0;){if(t.strictBrackets===!0)throw new SyntaxError(ce("closing",")"));n.output=K.escapeLast(n.output,"("),V("parens")}for(;n.braces>0;){if(t.strictBrackets===!0)throw new SyntaxError(ce("closing","}"));n.output=K.escapeLast(n.output,"{"),V("braces")}if(t.strictSlashes!==!0&&(o.type==="star"||o.type==="bracket")&&d({type:"maybe_slash",value:"",output:`${L}?`}),n.backtrack===!0){n.output="";for(let p of n.tokens)n.output+=p.output!=null?p.output:p.value,p.suffix&&(n.output+=p.suffix)}return n};Ie.
fastpaths=(e,r)=>{let t={...r},a=typeof t.maxLength=="number"?Math.min(Re,t.maxLength):Re,u=e.length;if(u>a)throw new SyntaxError(`Input length: ${u}, exceeds maximum allowed length: ${a}`);e=Rt[e]||e;let{DOT_LITERAL:c,SLASH_LITERAL:i,ONE_CHAR:f,DOTS_SLASH:h,NO_DOT:S,NO_DOTS:m,NO_DOTS_SLASH:N,STAR:L,START_ANCHOR:D}=he.globChars(t.windows),A=t.dot?m:S,O=t.dot?N:S,J=t.capture?"":"?:",j={negated:!1,prefix:""},y=t.bash===!0?".*?":L;t.capture&&(y=`(${y})`);let q=G=>G.noglobstar===!0?y:`(${J}(?:(?!${D}${G.
dot?h:c}).)*?)`,Z=G=>{switch(G){case"*":return`${A}${f}${y}`;case".*":return`${c}${f}${y}`;case"*.*":return`${A}${y}${c}${f}${y}`;case"*/*":return`${A}${y}${i}${f}${O}${y}`;case"**":return A+q(t);case"**/*":return`(?:${A}${q(t)}${i})?${O}${f}${y}`;case"**/*.*":return`(?:${A}${q(t)}${i})?${O}${y}${c}${f}${y}`;case"**/.*":return`(?:${A}${q(t)}${i})?${c}${f}${y}`;default:{let g=/^(.*?)\.(\w+)$/.exec(G);if(!g)return;let _=Z(g[1]);return _?_+c+g[2]:void 0}}},M=K.removePrefix(e,j),H=Z(M);return H&&t.strictSlashes!==
!0&&(H+=`${i}?`),H};yt.exports=Ie});var $t=oe((bn,St)=>{"use strict";var kr=mt(),Ne=Et(),xt=fe(),vr=pe(),Tr=e=>e&&typeof e=="object"&&!Array.isArray(e),C=(e,r,t=!1)=>{if(Array.isArray(e)){let m=e.map(L=>C(L,r,t));return L=>{for(let D of m){let A=D(L);if(A)return A}return!1}}let a=Tr(e)&&e.tokens&&e.input;if(e===""||typeof e!="string"&&!a)throw new TypeError("Expected pattern to be a non-empty string");let u=r||{},c=u.windows,i=a?C.compileRe(e,r):C.makeRe(e,r,!1,!0),f=i.state;delete i.state;let h=()=>!1;if(u.ignore){let m={...r,ignore:null,
onMatch:null,onResult:null};h=C(u.ignore,m,t)}let S=(m,N=!1)=>{let{isMatch:L,match:D,output:A}=C.test(m,i,r,{glob:e,posix:c}),O={glob:e,state:f,regex:i,posix:c,input:m,output:A,match:D,isMatch:L};return typeof u.onResult=="function"&&u.onResult(O),L===!1?(O.isMatch=!1,N?O:!1):h(m)?(typeof u.onIgnore=="function"&&u.onIgnore(O),O.isMatch=!1,N?O:!1):(typeof u.onMatch=="function"&&u.onMatch(O),N?O:!0)};return t&&(S.state=f),S};C.test=(e,r,t,{glob:a,posix:u}={})=>{if(typeof e!="string")throw new TypeError(
"Expected input to be a string");if(e==="")return{isMatch:!1,output:""};let c=t||{},i=c.format||(u?xt.toPosixSlashes:null),f=e===a,h=f&&i?i(e):e;return f===!1&&(h=i?i(e):e,f=h===a),(f===!1||c.capture===!0)&&(c.matchBase===!0||c.basename===!0?f=C.matchBase(e,r,t,u):f=r.exec(h)),{isMatch:!!f,match:f,output:h}};C.matchBase=(e,r,t,a=t&&t.windows)=>(r instanceof RegExp?r:C.makeRe(r,t)).test(xt.basename(e,{windows:a}));C.isMatch=(e,r,t)=>C(r,t)(e);C.parse=(e,r)=>Array.isArray(e)?e.map(t=>C.parse(t,r)):
Ne(e,{...r,fastpaths:!1});C.scan=(e,r)=>kr(e,r);C.compileRe=(e,r,t=!1,a=!1)=>{if(t===!0)return e.output;let u=r||{},c=u.contains?"":"^",i=u.contains?"":"$",f=`${c}(?:${e.output})${i}`;e&&e.negated===!0&&(f=`^(?!${f}).*$`);let h=C.toRegex(f,r);return a===!0&&(h.state=e),h};C.makeRe=(e,r={},t=!1,a=!1)=>{if(!e||typeof e!="string")throw new TypeError("Expected a non-empty string");let u={negated:!1,fastpaths:!0};return r.fastpaths!==!1&&(e[0]==="."||e[0]==="*")&&(u.output=Ne.fastpaths(e,r)),u.output||
(u=Ne(e,r)),C.compileRe(u,r,t,a)};C.toRegex=(e,r)=>{try{let t=r||{};return new RegExp(e,t.flags||(t.nocase?"i":""))}catch(t){if(r&&r.debug===!0)throw t;return/$^/}};C.constants=vr;St.exports=C});var kt=oe((_n,Lt)=>{"use strict";var wt=$t(),Or=fe();function Ct(e,r,t=!1){return r&&(r.windows===null||r.windows===void 0)&&(r={...r,windows:Or.isWindows()}),wt(e,r,t)}Object.assign(Ct,wt);Lt.exports=Ct});import{readdirSync as Nt,readFileSync as Mt,statSync as Wt}from"node:fs";import{join as Dt}from"node:path";var Bt=1024*1024,je=class e{root;prefix;constructor(r,t=""){this.root=r,this.prefix=t}has(r){return this.#e(r)!==void 0}first(...r){return r.find(t=>this.has(t))}read(r){let t=this.#e(r);if(!t?.isFile())return;if(t.size>Bt)throw new Error(`${this.prefix}${r} is over 1 MB, which is too large to read.`);let a=Mt(this.#t(r));return a.toString(a[0]===255&&a[1]===254?"utf16le":"utf8").replace(/^\ufeff/,
"").replace(/\r\n?/g,`
`)}names(r="."){return this.#e(r)?.isDirectory()?Nt(this.#t(r)).sort():[]}children(){return this.names().filter(t=>/^\w[\w.-]*$/.test(t)&&t!=="node_modules").filter(t=>this.#e(t)?.isDirectory()).map(t=>new e(this.root,`${this.prefix}${t}/`))}#t(r){return Dt(this.root,this.prefix,r)}#e(r){try{return Wt(this.#t(r))}catch{return}}};var qe=[...new Set(Object.values(ye).flatMap(({keys:e})=>e))];function zr(e){let r=Array.from({length:Ue(e)+1},(a,u)=>u),t=Fe.options.flatMap(a=>r.map(u=>Ke(e,a,u))).flatMap(({agent:a,model:u})=>{if(typeof a!="string")return[];let c=ye[a];return{agent:a,keys:c.keysFor?.(u)??c.keys,subscriptions:c.subscriptions??[]}}).filter(({keys:a})=>a.length>0);return[...new Map(t.map(a=>[`${a.agent} ${a.keys.join()}`,a])).values()]}var ie={checkout:"actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",upload:"actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1",enterpriseUpload:"actions/upload-artifact@c6a366c94c3e0affe28c06c8df20a878f24da3cf # v3.2.2",appToken:"actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0",node:"actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0",python:"actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405\
 # v6.2.0",go:"actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0"};var Ee="contains(join(github.event.pull_request.labels.*.name), 'ralph')",xe="github.event.pull_request.head.repo.full_name == github.repository",Xe="!contains(github.event.comment.body, '<!-- ralph:')",Pt=String.raw`fromJSON('"\n/ralph"')`,Qe=`contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)`,Ye=e=>`(startsWith(${e}.head_branch, 'ralph/')
    || (contains(${e}.head_commit.message, 'Ralph-Iteration:')
      && ${e}.head_branch != github.event.repository.default_branch))`,Ve=e=>`github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
|| (github.event_name == 'issues'
  && (${Qe}
    || (!github.event.label && github.event.sender.type != 'Bot'
      && contains(github.event.issue.labels.*.name, 'ralph'))))
|| (github.event_name == 'issue_comment'
  && (startsWith(github.event.comment.body, '/ralph')
    || (${Xe}
      && (contains(github.event.comment.body, ${Pt})
        || contains(github.event.issue.labels.*.name, 'ralph:waiting')))))
|| (github.event_name == 'pull_request' && ${xe}
  && (${Qe}
    || (!github.event.label && ${Ee})))
|| (github.event_name == 'pull_request_review' && ${xe}
  && ${Ee}
  && (github.event.review.state != 'commented' || github.event.review.body))
|| (github.event_name == 'pull_request_review_comment' && ${xe}
  && ${Ee} && ${Xe})
|| (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '${e}'))
|| (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
  && ${Ye("github.event.workflow_run")})
|| (github.event_name == 'check_suite'
  && ${Ye("github.event.check_suite")})
|| (github.event_name == 'status' && github.event.state != 'pending'
  && !contains(github.event.branches.*.name, github.event.repository.default_branch)
  && (contains(join(github.event.branches.*.name), 'ralph/')
    || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))`;var $e=".github/workflows/ralph.yml",Ze=".github/workflows/ralph-control.yml",Qr=".github/actions/ralph",Gt="# --- Your toolchain: steps that install what the project needs to build and test. ---",zt="# --- End of your toolchain. ---",Ft=120,et="# The secrets are the repository's, since not every GitHub plan has environments.",tt=(e,r)=>e.replace(/^(?=.)/gm," ".repeat(r)),Je=e=>/^[a-z][\w.-]*$/i.test(e)&&!/^(true|false|null)$/i.test(e)?e:JSON.stringify(e),Se=e=>Array.isArray(e)?`[${e.map(Je).join(
", ")}]`:Je(e),Kt=`    # The agent must not write to caches that other workflows trust.
    cache-mode: none
`;function Yr(e){let{action:r,runner:t="ubuntu-latest",keys:a=qe,secrets:u=[],toolchain:c=[],timeoutMinutes:i=Ft}=e,f=[...new Set([...a,...u])].map(h=>`
          ${h}: \${{ secrets.${h} }}`).join("");return`# One iteration of Ralph's coding agent. The job can only read: Ralph checks its result and makes the commit.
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
  ${et}
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${Se(t)}
    timeout-minutes: ${i}
${e.enterprise?"":Kt}    steps:
      - uses: ${ie.checkout}
        with:
          persist-credentials: false

      ${Gt}
${c.map(h=>`${tt(h.trimEnd(),6)}
`).join("")}      ${zt}

      - name: Run the agent
        id: ralph
        uses: ${r}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}${f&&`
        env:${f}`}

      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: ${e.enterprise?ie.enterpriseUpload:ie.upload}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7
`}var Ut=e=>`      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: ${ie.checkout}
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${e}
          persist-credentials: false

`;function Vr(e){let{action:r,ciWorkflows:t,runner:a="ubuntu-latest",repositories:u=[]}=e,c=u.map(h=>`,${h.split("/")[1]}`).join(""),i=c&&`
          repositories: \${{ github.event.repository.name }}${c}`,f=[...new Set(["Ralph",...t])].map(h=>h.replace(/[*+?[\]!\\]/g,"\\$&"));return`# Ralph's controller, for repositories that run no server. Each job looks at every task, so a lost event does no harm.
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
    workflows: ${Se(f)}
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  ${et}
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
${tt(Ve($e),6)}
    runs-on: ${Se(a)}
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
${r.startsWith("./")?Ut(r.slice(2)):""}      - name: Sign in as the App
        id: app
        if: env.HAS_APP == 'true'
        uses: ${ie.appToken}
        with:
          client-id: \${{ vars.RALPH_CLIENT_ID }}
          private-key: \${{ secrets.RALPH_PRIVATE_KEY }}${i}

      - name: Move the tasks on
        uses: ${r}
        with:
          command: control
          # What the job's own token pushes would start no CI.
          token: \${{ steps.app.outputs.token || secrets.RALPH_TOKEN }}
        env:
          GITHUB_TOKEN: \${{ github.token }}
`}var nt=Me(It(),1);var rt=".github/workflows",I=e=>e.optional().catch(void 0),F=de([Q(),De(),Be()]).transform(String),Y=I(de([Ae(F),F.transform(e=>[e])])),be=re(Q(),F.catch("")).catch({}),st=I(de([Q(),re(Q(),Q())])),jt=ae({id:I(F),if:I(F),uses:I(F),run:I(F),with:be,env:be}),qt=Pe({name:I(F),if:I(F),"runs-on":Y,"timeout-minutes":I(ze.number()),permissions:st,env:be,strategy:I(ae({matrix:re(Q(),Y)})),steps:Ae(jt).catch([])}),Xt=ae({types:Y,branches:Y,"branches-ignore":Y,tags:Y,"tags-ignore":Y,paths:Y,"paths-ignore":Y,
workflows:Y,inputs:I(re(Q(),I(ae({required:I(F),default:I(F)}))))}).catch({}),Qt=e=>typeof e=="string"||Array.isArray(e)?Object.fromEntries([e].flat().map(r=>[String(r),{}])):e,Yt=ae({name:I(F),"run-name":I(F),on:Ge(Qt,re(Q(),Xt)).catch({}),permissions:st,env:be,jobs:re(Q(),qt).catch({})});function tn(e){let t=e.names(rt).filter(c=>/\.ya?ml$/.test(c)).map(c=>`${rt}/${c}`).map(c=>Vt(c,e.read(c)??"")),[a,u]=[$e,Ze].map(c=>t.find(({file:i})=>i===c));return{worker:a,control:u,others:t.filter(c=>c!==
a&&c!==u)}}function Vt(e,r){try{let t=Yt.parse((0,nt.parse)(r,{schema:"failsafe",logLevel:"error"})??{});return{...t,name:t.name||e,file:e,text:r}}catch(t){let a=t instanceof We?"it has no keys":t.message.split(/:?\n/)[0];return{on:{},env:{},jobs:{},name:e,file:e,text:r,parseError:a}}}var _e=e=>Object.values(e.jobs),rn=e=>_e(e).flatMap(r=>r.steps),ot=(e,r)=>e.uses?.toLowerCase().startsWith(`${r}@`)??!1;function nn(e,r){return(e?_e(e):[]).flatMap(a=>a.steps.map(u=>({job:a,step:u}))).find(({step:a})=>a.
uses&&a.with.command===r)}var on=(e,r,t)=>({level:"error",check:e,text:r,fix:t}),an=(e,r,t)=>({level:"warning",check:e,text:r,fix:t}),un=(e,r,t)=>({level:"note",check:e,text:r,fix:t}),cn="Run `ralph setup --force`, which keeps your toolchain steps.",ln=e=>[...new Set([...e.matchAll(/\bsecrets(?:\.|\[')(\w+)/g)].map(([,r=""])=>r.toUpperCase()))];var Ot=Me(kt(),1);var Hr="ralph/issue-1";function Rn({on:e},r){let{pull_request:t,push:a}=e;if(t&&(t.types?.includes("synchronize")??!0)&&(!r||vt(t,r)))return!0;let u=(a?.tags??a?.["tags-ignore"])&&!(a?.branches??a?.["branches-ignore"]);return a!==void 0&&!u&&vt(a,Hr)}function vt(e,r){let t=u=>u!==""&&Ot.default.isMatch(r,[u,u.replace(/\*\*$/,"*/**")]);if(e["branches-ignore"]?.some(t))return!1;let a=(e.branches??["**"]).findLast(u=>t(u.replace(/^!/,"")));return a!==void 0&&!a.startsWith("!")}function An(e){let r=e.
flatMap(_e),t=r.flatMap(i=>i.steps.map(f=>({job:i,step:f}))),c=r.filter(i=>i.steps.some(f=>f.run)).map(i=>(i["runs-on"]??[]).flatMap(f=>Tt(f,i,/ubuntu|linux/i)??[])).filter(i=>i.length>0&&!/windows|slim/i.test(i.join()));return{commands:t.flatMap(({step:i})=>i.run?.split(/\n|&&/)??[]).map(i=>i.trim()),input:(i,f)=>t.map(({job:h,step:S})=>ot(S,i)?Tt(S.with[f],h,/^\d/):void 0).find(Boolean),runner:c.find(i=>!/macos/i.test(i.join()))??c[0]}}function Tt(e,r,t){let a=/^\$\{\{ ?matrix\.([\w-]+) ?\}\}$/.
exec(e??"")?.[1],c=((a?r.strategy?.matrix[a]:[e??""])??[]).filter(i=>/^[\w./*-]+$/.test(i));return c.findLast(i=>t.test(i))??c[0]}var Ir=[{name:"ralph",color:"4a5bdc",description:"Ralph works on this. Remove the label to stop it"},{name:"ralph:automerge",color:"c5cbf7",description:"Ralph merges this when it is done"},{name:"ralph:plan",color:"c5cbf7",description:"Ralph plans first, and waits for /ralph go"},{name:"ralph:research",color:"c5cbf7",description:"Ralph writes specs and tasks, and no production code"},{name:"ralph:nightly",color:"c5cbf7",description:"Left for Ralph's scheduled backlog loop"},{name:"ralph:running",
color:"1667c5",description:"Set by Ralph: the agent or CI is at work"},{name:"ralph:waiting",color:"e8b44c",description:"Set by Ralph: it waits for a person or for its turn"},{name:"ralph:blocked",color:"c3303a",description:"Set by Ralph: it cannot go on without a person"},{name:"ralph:ready",color:"177a47",description:"Set by Ralph: CI has passed"}];async function Nr({github:e,at:r}){let t=await e.paginate(e.rest.issues.listLabelsForRepo,{...r,per_page:100});return Ir.filter(({name:a})=>!t.some(
u=>u.name.toLowerCase()===a))}async function En(e){let r=await Nr(e);for(let t of r)await e.github.rest.issues.createLabel({...e.at,...t});return r.length}export{on as a,an as b,un as c,cn as d,ln as e,je as f,zr as g,ie as h,$e as i,Ze as j,Qr as k,Gt as l,zt as m,Ft as n,Yr as o,Vr as p,tn as q,_e as r,rn as s,ot as t,nn as u,kt as v,Hr as w,Rn as x,An as y,Nr as z,En as A};
