#!/usr/bin/env node
import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);
import{k as Ue,l as je}from"./cli-chunk-3O3XNJ42.js";import{j as De,k as Q,ka as Re,l as Be,n as Pe,p as Ae,q as ae,r as Ge,s as de,t as ne,ua as Nt,w as ze,x as Fe,z as Ke}from"./cli-chunk-2P5BJM5E.js";import{b as oe,d as Me}from"./cli-chunk-OVIW22UQ.js";var pe=oe((dr,pt)=>{"use strict";var it="[^\\\\/]",tn="(?=.)",ut="[^/]",Ce="(?:\\/|$)",ct="(?:^|\\/)",Le=`\\.{1,2}${Ce}`,nn="(?!\\.)",rn=`(?!${ct}${Le})`,sn=`(?!\\.{0,1}${Ce})`,on=`(?!${Le})`,an="[^.\\/]",un=`${ut}*?`,cn="/",lt={DOT_LITERAL:"\\.",PLUS_LITERAL:"\\+",QMARK_LITERAL:"\\?",SLASH_LITERAL:"\\/",ONE_CHAR:tn,QMARK:ut,END_ANCHOR:Ce,DOTS_SLASH:Le,NO_DOT:nn,NO_DOTS:rn,NO_DOT_SLASH:sn,NO_DOTS_SLASH:on,QMARK_NO_DOT:an,STAR:un,START_ANCHOR:ct,SEP:cn},ln={...lt,SLASH_LITERAL:"[\\\\/]",QMARK:it,
STAR:`${it}*?`,DOTS_SLASH:"\\.{1,2}(?:[\\\\/]|$)",NO_DOT:"(?!\\.)",NO_DOTS:"(?!(?:^|[\\\\/])\\.{1,2}(?:[\\\\/]|$))",NO_DOT_SLASH:"(?!\\.{0,1}(?:[\\\\/]|$))",NO_DOTS_SLASH:"(?!\\.{1,2}(?:[\\\\/]|$))",QMARK_NO_DOT:"[^.\\\\/]",START_ANCHOR:"(?:^|[\\\\/])",END_ANCHOR:"(?:[\\\\/]|$)",SEP:"\\"},pn={__proto__:null,alnum:"a-zA-Z0-9",alpha:"a-zA-Z",ascii:"\\x00-\\x7F",blank:" \\t",cntrl:"\\x00-\\x1F\\x7F",digit:"0-9",graph:"\\x21-\\x7E",lower:"a-z",print:"\\x20-\\x7E ",punct:"\\-!\"#$%&'()\\*+,./:;<=>?@[\\]^\
_`{|}~",space:" \\t\\r\\n\\v\\f",upper:"A-Z",word:"A-Za-z0-9_",xdigit:"A-Fa-f0-9"};pt.exports={DEFAULT_MAX_EXTGLOB_RECURSION:0,MAX_LENGTH:1024*64,POSIX_REGEX_SOURCE:pn,REGEX_BACKSLASH:/\\(?![*+?^${}(|)[\]])/g,REGEX_NON_SPECIAL_CHARS:/^[^@![\].,$*+?^{}()|\\/]+/,REGEX_SPECIAL_CHARS:/[-*+?.^${}(|)[\]]/,REGEX_SPECIAL_CHARS_BACKREF:/(\\?)((\W)(\3*))/g,REGEX_SPECIAL_CHARS_GLOBAL:/([-*+?.^${}(|)[\]])/g,REGEX_REMOVE_BACKSLASH:/(?:\[.*?[^\\]\]|\\(?=.))/g,REPLACEMENTS:{__proto__:null,"***":"*","**/**":"**",
"**/**/**":"**"},CHAR_0:48,CHAR_9:57,CHAR_UPPERCASE_A:65,CHAR_LOWERCASE_A:97,CHAR_UPPERCASE_Z:90,CHAR_LOWERCASE_Z:122,CHAR_LEFT_PARENTHESES:40,CHAR_RIGHT_PARENTHESES:41,CHAR_ASTERISK:42,CHAR_AMPERSAND:38,CHAR_AT:64,CHAR_BACKWARD_SLASH:92,CHAR_CARRIAGE_RETURN:13,CHAR_CIRCUMFLEX_ACCENT:94,CHAR_COLON:58,CHAR_COMMA:44,CHAR_DOT:46,CHAR_DOUBLE_QUOTE:34,CHAR_EQUAL:61,CHAR_EXCLAMATION_MARK:33,CHAR_FORM_FEED:12,CHAR_FORWARD_SLASH:47,CHAR_GRAVE_ACCENT:96,CHAR_HASH:35,CHAR_HYPHEN_MINUS:45,CHAR_LEFT_ANGLE_BRACKET:60,
CHAR_LEFT_CURLY_BRACE:123,CHAR_LEFT_SQUARE_BRACKET:91,CHAR_LINE_FEED:10,CHAR_NO_BREAK_SPACE:160,CHAR_PERCENT:37,CHAR_PLUS:43,CHAR_QUESTION_MARK:63,CHAR_RIGHT_ANGLE_BRACKET:62,CHAR_RIGHT_CURLY_BRACE:125,CHAR_RIGHT_SQUARE_BRACKET:93,CHAR_SEMICOLON:59,CHAR_SINGLE_QUOTE:39,CHAR_SPACE:32,CHAR_TAB:9,CHAR_UNDERSCORE:95,CHAR_VERTICAL_LINE:124,CHAR_ZERO_WIDTH_NOBREAK_SPACE:65279,extglobChars(e){return{"!":{type:"negate",open:"(?:(?!(?:",close:`))${e.STAR})`},"?":{type:"qmark",open:"(?:",close:")?"},"+":{
type:"plus",open:"(?:",close:")+"},"*":{type:"star",open:"(?:",close:")*"},"@":{type:"at",open:"(?:",close:")"}}},globChars(e){return e===!0?ln:lt}}});var fe=oe(P=>{"use strict";var{REGEX_BACKSLASH:fn,REGEX_REMOVE_BACKSLASH:hn,REGEX_SPECIAL_CHARS:gn,REGEX_SPECIAL_CHARS_GLOBAL:dn}=pe();P.isObject=e=>e!==null&&typeof e=="object"&&!Array.isArray(e);P.hasRegexChars=e=>gn.test(e);P.isRegexChar=e=>e.length===1&&P.hasRegexChars(e);P.escapeRegex=e=>e.replace(dn,"\\$1");P.toPosixSlashes=e=>e.replace(fn,"/");P.isWindows=()=>{if(typeof navigator<"u"&&navigator.platform){let e=navigator.platform.toLowerCase();return e==="win32"||e==="windows"}return typeof process<
"u"&&process.platform?process.platform==="win32":!1};P.removeBackslashes=e=>e.replace(hn,n=>n==="\\"?"":n);P.escapeLast=(e,n,t)=>{let a=e.lastIndexOf(n,t);return a===-1?e:e[a-1]==="\\"?P.escapeLast(e,n,a-1):`${e.slice(0,a)}\\${e.slice(a)}`};P.removePrefix=(e,n={})=>{let t=e;return t.startsWith("./")&&(t=t.slice(2),n.prefix="./"),t};P.wrapOutput=(e,n={},t={})=>{let a=t.contains?"":"^",u=t.contains?"":"$",i=`${a}(?:${e})${u}`;return n.negated===!0&&(i=`(?:^(?!${i}).*$)`),i};P.basename=(e,{windows:n}={})=>{
let t=e.split(n?/[\\/]/:"/"),a=t[t.length-1];return a===""?t[t.length-2]:a}});var At=oe((_r,mt)=>{"use strict";var ft=fe(),{CHAR_ASTERISK:ke,CHAR_AT:bn,CHAR_BACKWARD_SLASH:ue,CHAR_COMMA:_n,CHAR_DOT:ve,CHAR_EXCLAMATION_MARK:Te,CHAR_FORWARD_SLASH:_t,CHAR_LEFT_CURLY_BRACE:Oe,CHAR_LEFT_PARENTHESES:_e,CHAR_LEFT_SQUARE_BRACKET:mn,CHAR_PLUS:An,CHAR_QUESTION_MARK:ht,CHAR_RIGHT_CURLY_BRACE:Rn,CHAR_RIGHT_PARENTHESES:gt,CHAR_RIGHT_SQUARE_BRACKET:yn}=pe(),dt=e=>e===_t||e===ue,bt=e=>{e.isPrefix!==!0&&(e.depth=e.isGlobstar?1/0:1)},En=(e,n)=>{let t=n||{},a=e.length-1,u=t.parts===!0||t.tokens===
!0||t.scanToEnd===!0,i=[],c=[],f=[],g=e,$=-1,m=0,I=0,L=!1,D=!1,R=!1,O=!1,J=!1,j=!1,y=!1,q=!1,Z=!1,N=!1,H=0,G,h,_={value:"",depth:0,isGlob:!1},r=()=>$>=a,W=()=>g.charCodeAt($+1),k=()=>(G=h,g.charCodeAt(++$));for(;$<a;){h=k();let A;if(h===ue){y=_.backslashes=!0,h=k(),h===Oe&&(j=!0);continue}if(j===!0||h===Oe){for(H++;r()!==!0&&(h=k());){if(h===ue){y=_.backslashes=!0,k();continue}if(h===Oe){H++;continue}if(j!==!0&&h===ve&&(h=k())===ve){if(L=_.isBrace=!0,R=_.isGlob=!0,N=!0,u===!0)continue;break}if(j!==
!0&&h===_n){if(L=_.isBrace=!0,R=_.isGlob=!0,N=!0,u===!0)continue;break}if(h===Rn&&(H--,H===0)){j=!1,L=_.isBrace=!0,N=!0;break}}if(u===!0)continue;break}if(h===_t){if(i.push($),c.push(_),_={value:"",depth:0,isGlob:!1},N===!0)continue;if(G===ve&&$===m+1){m+=2;continue}I=$+1;continue}if(t.noext!==!0&&(h===An||h===bn||h===ke||h===ht||h===Te)===!0&&W()===_e){if(R=_.isGlob=!0,O=_.isExtglob=!0,N=!0,h===Te&&$===m&&(Z=!0),u===!0){let z=0;for(;r()!==!0&&(h=k());){if(h===ue){y=_.backslashes=!0,k();continue}
if(h===_e){z++;continue}if(h===gt&&--z===0){N=!0;break}}continue}break}if(h===ke){if(G===ke&&(J=_.isGlobstar=!0),R=_.isGlob=!0,N=!0,u===!0)continue;break}if(h===ht){if(R=_.isGlob=!0,N=!0,u===!0)continue;break}if(h===mn){for(;r()!==!0&&(A=k());){if(A===ue){y=_.backslashes=!0,k();continue}if(A===yn){D=_.isBracket=!0,R=_.isGlob=!0,N=!0;break}}if(u===!0)continue;break}if(t.nonegate!==!0&&h===Te&&$===m){q=_.negated=!0,m++;continue}if(t.noparen!==!0&&h===_e){if(R=_.isGlob=!0,u===!0){let B=1;for(;r()!==
!0&&(h=k());){if(h===ue){y=_.backslashes=!0,k();continue}if(h===_e){B++;continue}if(h===gt&&--B===0){N=!0;break}}continue}break}if(R===!0){if(N=!0,u===!0)continue;break}}t.noext===!0&&(O=!1,R=!1);let w=g,o="",s="";m>0&&(o=g.slice(0,m),g=g.slice(m),I-=m),w&&R===!0&&I>0?(w=g.slice(0,I),s=g.slice(I)):R===!0?(w="",s=g):w=g,w&&w!==""&&w!=="/"&&w!==g&&dt(w.charCodeAt(w.length-1))&&(w=w.slice(0,-1)),t.unescape===!0&&(s&&(s=ft.removeBackslashes(s)),w&&y===!0&&(w=ft.removeBackslashes(w)));let K={prefix:o,
input:e,start:m,base:w,glob:s,isBrace:L,isBracket:D,isGlob:R,isExtglob:O,isGlobstar:J,negated:q,negatedExtglob:Z};if(t.tokens===!0&&(K.maxDepth=0,dt(h)||c.push(_),K.tokens=c),t.parts===!0||t.tokens===!0){let A;for(let v=0;v<i.length;v++){let re=A!==void 0?A+1:m,le=i[v],ee=e.slice(re,le);t.tokens&&(v===0&&m!==0?(c[v].isPrefix=!0,c[v].value=o):c[v].value=ee,bt(c[v]),K.maxDepth+=c[v].depth),le>=m&&(f.push(ee),A=le)}let B=A!==void 0?A+1:m,z=e.slice(B);f.push(z),t.tokens&&A&&A+1<e.length&&(c[c.length-
1].value=z,bt(c[c.length-1]),K.maxDepth+=c[c.length-1].depth),K.slashes=i,K.parts=f}return K};mt.exports=En});var xt=oe((mr,Et)=>{"use strict";var he=pe(),F=fe(),{MAX_LENGTH:me,POSIX_REGEX_SOURCE:xn,REGEX_NON_SPECIAL_CHARS:Sn,REGEX_SPECIAL_CHARS_BACKREF:$n,REPLACEMENTS:Rt}=he,wn=(e,n)=>{if(typeof n.expandRange=="function")return n.expandRange(...e,n);e.sort();let t=`[${e.join("-")}]`;try{new RegExp(t)}catch{return e.map(u=>F.escapeRegex(u)).join("..")}return t},ce=(e,n)=>`Missing ${e}: "${n}" - use "\\\\${n}" to match literal characters`,yt=e=>{let n=[],t=0,a=0,u=0,i="",c=!1;for(let f of e){if(c===!0){i+=
f,c=!1;continue}if(f==="\\"){i+=f,c=!0;continue}if(f==='"'){u=u===1?0:1,i+=f;continue}if(u===0){if(f==="[")t++;else if(f==="]"&&t>0)t--;else if(t===0){if(f==="(")a++;else if(f===")"&&a>0)a--;else if(f==="|"&&a===0){n.push(i),i="";continue}}}i+=f}return n.push(i),n},Cn=e=>{let n=!1;for(let t of e){if(n===!0){n=!1;continue}if(t==="\\"){n=!0;continue}if(/[?*+@!()[\]{}]/.test(t))return!1}return!0},Ie=e=>{let n=e.trim(),t=!0;for(;t===!0;)t=!1,/^@\([^\\()[\]{}|]+\)$/.test(n)&&(n=n.slice(2,-1),t=!0);if(Cn(
n))return n.replace(/\\(.)/g,"$1")},Ln=e=>{let n=e.map(Ie).filter(Boolean);for(let t=0;t<n.length;t++)for(let a=t+1;a<n.length;a++){let u=n[t],i=n[a],c=u[0];if(!(!c||u!==c.repeat(u.length)||i!==c.repeat(i.length))&&(u===i||u.startsWith(i)||i.startsWith(u)))return!0}return!1},He=(e,n=!0)=>{if(e[0]!=="+"&&e[0]!=="*"||e[1]!=="(")return;let t=0,a=0,u=0,i=!1;for(let c=1;c<e.length;c++){let f=e[c];if(i===!0){i=!1;continue}if(f==="\\"){i=!0;continue}if(f==='"'){u=u===1?0:1;continue}if(u!==1){if(f==="["){
t++;continue}if(f==="]"&&t>0){t--;continue}if(!(t>0)){if(f==="("){a++;continue}if(f===")"&&(a--,a===0))return n===!0&&c!==e.length-1?void 0:{type:e[0],body:e.slice(2,c),end:c}}}}},kn=e=>`${e.length===1?F.escapeRegex(e[0]):`[${e.map(t=>F.escapeRegex(t)).join("")}]`}*`,vn=e=>{let n=0,t=[];for(;n<e.length;){let a=He(e.slice(n),!1);if(!a||a.type!=="*")return;let u=yt(a.body).map(c=>c.trim());if(u.length!==1)return;let i=Ie(u[0]);if(!i||i.length!==1)return;t.push(i),n+=a.end+1}if(!(t.length<1))return t},
Tn=e=>{let n=0,t=e.trim(),a=He(t);for(;a;)n++,t=a.body.trim(),a=He(t);return n},On=(e,n)=>{if(n.maxExtglobRecursion===!1)return{risky:!1};let t=typeof n.maxExtglobRecursion=="number"?n.maxExtglobRecursion:he.DEFAULT_MAX_EXTGLOB_RECURSION,a=yt(e).map(f=>f.trim());if(a.length>1&&(a.some(f=>f==="")||a.some(f=>/^[*?]+$/.test(f))||Ln(a)))return{risky:!0};let u=[],i=!1,c=!0;for(let f of a){let g=vn(f);if(g){i=!0,u.push(...g);continue}let $=Ie(f);if($&&$.length===1){u.push($);continue}if(c=!1,Tn(f)>t)return{
risky:!0}}return i?c?{risky:!0,safeOutput:kn([...new Set(u)])}:{risky:!0}:{risky:!1}},Ne=(e,n)=>{if(typeof e!="string")throw new TypeError("Expected a string");e=Rt[e]||e;let t={...n},a=typeof t.maxLength=="number"?Math.min(me,t.maxLength):me,u=e.length;if(u>a)throw new SyntaxError(`Input length: ${u}, exceeds maximum allowed length: ${a}`);let i={type:"bos",value:"",output:t.prepend||""},c=[i],f=t.capture?"":"?:",g=he.globChars(t.windows),$=he.extglobChars(g),{DOT_LITERAL:m,PLUS_LITERAL:I,SLASH_LITERAL:L,
ONE_CHAR:D,DOTS_SLASH:R,NO_DOT:O,NO_DOT_SLASH:J,NO_DOTS_SLASH:j,QMARK:y,QMARK_NO_DOT:q,STAR:Z,START_ANCHOR:N}=g,H=p=>`(${f}(?:(?!${N}${p.dot?R:m}).)*?)`,G=t.dot?"":O,h=t.dot?y:q,_=t.bash===!0?H(t):Z;t.capture&&(_=`(${_})`),typeof t.noext=="boolean"&&(t.noextglob=t.noext);let r={input:e,index:-1,start:0,dot:t.dot===!0,consumed:"",output:"",prefix:"",backtrack:!1,negated:!1,brackets:0,braces:0,parens:0,quotes:0,globstar:!1,tokens:c};e=F.removePrefix(e,r),u=e.length;let W=[],k=[],w=[],o=i,s,K=()=>r.
index===u-1,A=r.peek=(p=1)=>e[r.index+p],B=r.advance=()=>e[++r.index]||"",z=()=>e.slice(r.index+1),v=(p="",S=0)=>{r.consumed+=p,r.index+=S},re=p=>{r.output+=p.output!=null?p.output:p.value,v(p.value)},le=()=>{let p=1;for(;A()==="!"&&(A(2)!=="("||A(3)==="?");)B(),r.start++,p++;return p%2===0?!1:(r.negated=!0,r.start++,!0)},ee=p=>{r[p]++,w.push(p)},V=p=>{r[p]--,w.pop()},d=p=>{if(o.type==="globstar"){let S=r.braces>0&&(p.type==="comma"||p.type==="brace"),l=p.extglob===!0||W.length&&(p.type==="pipe"||
p.type==="paren");p.type!=="slash"&&p.type!=="paren"&&!S&&!l&&(r.output=r.output.slice(0,-o.output.length),o.type="star",o.value="*",o.output=_,r.output+=o.output)}if(W.length&&p.type!=="paren"&&(W[W.length-1].inner+=p.value),(p.value||p.output)&&re(p),o&&o.type==="text"&&p.type==="text"){o.output=(o.output||o.value)+p.value,o.value+=p.value;return}p.prev=o,c.push(p),o=p},ge=(p,S)=>{let l={...$[S],conditions:1,inner:""};l.prev=o,l.parens=r.parens,l.output=r.output,l.startIndex=r.index,l.tokensIndex=
c.length;let b=(t.capture?"(":"")+l.open;ee("parens"),d({type:p,value:S,output:r.output?"":D}),d({type:"paren",extglob:!0,value:B(),output:b}),W.push(l)},It=p=>{let S=e.slice(p.startIndex,r.index+1),l=e.slice(p.startIndex+2,r.index),b=On(l,t);if((p.type==="plus"||p.type==="star")&&b.risky){let E=b.safeOutput?(p.output?"":D)+(t.capture?`(${b.safeOutput})`:b.safeOutput):void 0,X=c[p.tokensIndex];X.type="text",X.value=S,X.output=E||F.escapeRegex(S);for(let te=p.tokensIndex+1;te<c.length;te++)c[te].
value="",c[te].output="",delete c[te].suffix;r.output=p.output+X.output,r.backtrack=!0,d({type:"paren",extglob:!0,value:s,output:""}),V("parens");return}let x=p.close+(t.capture?")":""),T;if(p.type==="negate"){let E=_;if(p.inner&&p.inner.length>1&&p.inner.includes("/")&&(E=H(t)),(E!==_||K()||/^\)+$/.test(z()))&&(x=p.close=`)$))${E}`),p.inner.includes("*")&&(T=z())&&/^\.[^\\/.]+$/.test(T)){let X=Ne(T,{...n,fastpaths:!1}).output;x=p.close=`)${X})${E})`}p.prev.type==="bos"&&(r.negatedExtglob=!0)}d(
{type:"paren",extglob:!0,value:s,output:x}),V("parens")};if(t.fastpaths!==!1&&!/(^[*!]|[/()[\]{}"])/.test(e)){let p=!1,S=e.replace($n,(l,b,x,T,E,X)=>T==="\\"?(p=!0,l):T==="?"?b?b+T+(E?y.repeat(E.length):""):X===0?h+(E?y.repeat(E.length):""):y.repeat(x.length):T==="."?m.repeat(x.length):T==="*"?b?b+T+(E?_:""):_:b?l:`\\${l}`);return p===!0&&(t.unescape===!0?S=S.replace(/\\/g,""):S=S.replace(/\\+/g,l=>l.length%2===0?"\\\\":l?"\\":"")),S===e&&t.contains===!0?(r.output=e,r):(r.output=F.wrapOutput(S,r,
n),r)}for(;!K();){if(s=B(),s==="\0")continue;if(s==="\\"){let l=A();if(l==="/"&&t.bash!==!0||l==="."||l===";")continue;if(!l){s+="\\",d({type:"text",value:s});continue}let b=/^\\+/.exec(z()),x=0;if(b&&b[0].length>2&&(x=b[0].length,r.index+=x,x%2!==0&&(s+="\\")),t.unescape===!0?s=B():s+=B(),r.brackets===0){d({type:"text",value:s});continue}}if(r.brackets>0&&(s!=="]"||o.value==="["||o.value==="[^")){if(t.posix!==!1&&s===":"){let l=o.value.slice(1);if(l.includes("[")&&(o.posix=!0,l.includes(":"))){
let b=o.value.lastIndexOf("["),x=o.value.slice(0,b),T=o.value.slice(b+2),E=xn[T];if(E){o.value=x+E,r.backtrack=!0,B(),!i.output&&c.indexOf(o)===1&&(i.output=D);continue}}}(s==="["&&A()!==":"||s==="-"&&A()==="]")&&(s=`\\${s}`),s==="]"&&(o.value==="["||o.value==="[^")&&(s=`\\${s}`),t.posix===!0&&s==="!"&&o.value==="["&&(s="^"),o.value+=s,re({value:s});continue}if(r.quotes===1&&s!=='"'){s=F.escapeRegex(s),o.value+=s,re({value:s});continue}if(s==='"'){r.quotes=r.quotes===1?0:1,t.keepQuotes===!0&&d({
type:"text",value:s});continue}if(s==="("){ee("parens"),d({type:"paren",value:s});continue}if(s===")"){if(r.parens===0&&t.strictBrackets===!0)throw new SyntaxError(ce("opening","("));let l=W[W.length-1];if(l&&r.parens===l.parens+1){It(W.pop());continue}d({type:"paren",value:s,output:r.parens?")":"\\)"}),V("parens");continue}if(s==="["){if(t.nobracket===!0||!z().includes("]")){if(t.nobracket!==!0&&t.strictBrackets===!0)throw new SyntaxError(ce("closing","]"));s=`\\${s}`}else ee("brackets");d({type:"\
bracket",value:s});continue}if(s==="]"){if(t.nobracket===!0||o&&o.type==="bracket"&&o.value.length===1){d({type:"text",value:s,output:`\\${s}`});continue}if(r.brackets===0){if(t.strictBrackets===!0)throw new SyntaxError(ce("opening","["));d({type:"text",value:s,output:`\\${s}`});continue}V("brackets");let l=o.value.slice(1);if(o.posix!==!0&&l[0]==="^"&&!l.includes("/")&&(s=`/${s}`),o.value+=s,re({value:s}),t.literalBrackets===!1||F.hasRegexChars(l))continue;let b=F.escapeRegex(o.value);if(r.output=
r.output.slice(0,-o.value.length),t.literalBrackets===!0){r.output+=b,o.value=b;continue}o.value=`(${f}${b}|${o.value})`,r.output+=o.value;continue}if(s==="{"&&t.nobrace!==!0){ee("braces");let l={type:"brace",value:s,output:"(",outputIndex:r.output.length,tokensIndex:r.tokens.length};k.push(l),d(l);continue}if(s==="}"){let l=k[k.length-1];if(t.nobrace===!0||!l){d({type:"text",value:s,output:s});continue}let b=")";if(l.dots===!0){let x=c.slice(),T=[];for(let E=x.length-1;E>=0&&(c.pop(),x[E].type!==
"brace");E--)x[E].type!=="dots"&&T.unshift(x[E].value);b=wn(T,t),r.backtrack=!0}if(l.comma!==!0&&l.dots!==!0){let x=r.output.slice(0,l.outputIndex),T=r.tokens.slice(l.tokensIndex);l.value=l.output="\\{",s=b="\\}",r.output=x;for(let E of T)r.output+=E.output||E.value}d({type:"brace",value:s,output:b}),V("braces"),k.pop();continue}if(s==="|"){W.length>0&&W[W.length-1].conditions++,d({type:"text",value:s});continue}if(s===","){let l=s,b=k[k.length-1];b&&w[w.length-1]==="braces"&&(b.comma=!0,l="|"),
d({type:"comma",value:s,output:l});continue}if(s==="/"){if(o.type==="dot"&&r.index===r.start+1){r.start=r.index+1,r.consumed="",r.output="",c.pop(),o=i;continue}d({type:"slash",value:s,output:L});continue}if(s==="."){if(r.braces>0&&o.type==="dot"){o.value==="."&&(o.output=m);let l=k[k.length-1];o.type="dots",o.output+=s,o.value+=s,l.dots=!0;continue}if(r.braces+r.parens===0&&o.type!=="bos"&&o.type!=="slash"){d({type:"text",value:s,output:m});continue}d({type:"dot",value:s,output:m});continue}if(s===
"?"){if(!(o&&o.value==="(")&&t.noextglob!==!0&&A()==="("&&A(2)!=="?"){ge("qmark",s);continue}if(o&&o.type==="paren"){let b=A(),x=s;(o.value==="("&&!/[!=<:]/.test(b)||b==="<"&&!/<([!=]|\w+>)/.test(z()))&&(x=`\\${s}`),d({type:"text",value:s,output:x});continue}if(t.dot!==!0&&(o.type==="slash"||o.type==="bos")){d({type:"qmark",value:s,output:q});continue}d({type:"qmark",value:s,output:y});continue}if(s==="!"){if(t.noextglob!==!0&&A()==="("&&(A(2)!=="?"||!/[!=<:]/.test(A(3)))){ge("negate",s);continue}
if(t.nonegate!==!0&&r.index===0){le();continue}}if(s==="+"){if(t.noextglob!==!0&&A()==="("&&A(2)!=="?"){ge("plus",s);continue}if(o&&o.value==="("||t.regex===!1){d({type:"plus",value:s,output:I});continue}if(o&&(o.type==="bracket"||o.type==="paren"||o.type==="brace")||r.parens>0){d({type:"plus",value:s});continue}d({type:"plus",value:I});continue}if(s==="@"){if(t.noextglob!==!0&&A()==="("&&A(2)!=="?"){d({type:"at",extglob:!0,value:s,output:""});continue}d({type:"text",value:s});continue}if(s!=="*"){
(s==="$"||s==="^")&&(s=`\\${s}`);let l=Sn.exec(z());l&&(s+=l[0],r.index+=l[0].length),d({type:"text",value:s});continue}if(o&&(o.type==="globstar"||o.star===!0)){o.type="star",o.star=!0,o.value+=s,o.output=_,r.backtrack=!0,r.globstar=!0,v(s);continue}let p=z();if(t.noextglob!==!0&&/^\([^?]/.test(p)){ge("star",s);continue}if(o.type==="star"){if(t.noglobstar===!0){v(s);continue}let l=o.prev,b=l.prev,x=l.type==="slash"||l.type==="bos",T=b&&(b.type==="star"||b.type==="globstar");if(t.bash===!0&&(!x||
p[0]&&p[0]!=="/")){d({type:"star",value:s,output:""});continue}let E=r.braces>0&&(l.type==="comma"||l.type==="brace"),X=W.length&&(l.type==="pipe"||l.type==="paren");if(!x&&l.type!=="paren"&&!E&&!X){d({type:"star",value:s,output:""});continue}for(;p.slice(0,3)==="/**";){let se=e[r.index+4];if(se&&se!=="/")break;p=p.slice(3),v("/**",3)}let te=K()||r.parens>0&&p===")".repeat(r.parens)&&!W.some(se=>se.type==="negate");if(l.type==="bos"&&K()){o.type="globstar",o.value+=s,o.output=H(t),r.output=o.output,
r.globstar=!0,v(s);continue}if(l.type==="slash"&&l.prev.type!=="bos"&&!T&&te){r.output=r.output.slice(0,-(l.output+o.output).length),l.output=`(?:${l.output}`,o.type="globstar",o.output=H(t)+(t.strictSlashes?")":"|$)"),o.value+=s,r.globstar=!0,r.output+=l.output+o.output,v(s);continue}if(l.type==="slash"&&l.prev.type!=="bos"&&p[0]==="/"){let se=p[1]!==void 0?"|$":"";r.output=r.output.slice(0,-(l.output+o.output).length),l.output=`(?:${l.output}`,o.type="globstar",o.output=`${H(t)}${L}|${L}${se})`,
o.value+=s,r.output+=l.output+o.output,r.globstar=!0,v(s+B()),d({type:"slash",value:"/",output:""});continue}if(l.type==="bos"&&p[0]==="/"){o.type="globstar",o.value+=s,o.output=`(?:^|${L}|${H(t)}${L})`,r.output=o.output,r.globstar=!0,v(s+B()),d({type:"slash",value:"/",output:""});continue}r.output=r.output.slice(0,-o.output.length),o.type="globstar",o.output=H(t),o.value+=s,r.output+=o.output,r.globstar=!0,v(s);continue}let S={type:"star",value:s,output:_};if(t.bash===!0){S.output=".*?",(o.type===
"bos"||o.type==="slash")&&(S.output=G+S.output),d(S);continue}if(o&&(o.type==="bracket"||o.type==="paren")&&t.regex===!0){S.output=s,d(S);continue}(r.index===r.start||o.type==="slash"||o.type==="dot")&&(o.type==="dot"?(r.output+=J,o.output+=J):t.dot===!0?(r.output+=j,o.output+=j):(r.output+=G,o.output+=G),A()!=="*"&&(r.output+=D,o.output+=D)),d(S)}for(;r.brackets>0;){if(t.strictBrackets===!0)throw new SyntaxError(ce("closing","]"));r.output=F.escapeLast(r.output,"["),V("brackets")}for(;r.parens>
0;){if(t.strictBrackets===!0)throw new SyntaxError(ce("closing",")"));r.output=F.escapeLast(r.output,"("),V("parens")}for(;r.braces>0;){if(t.strictBrackets===!0)throw new SyntaxError(ce("closing","}"));r.output=F.escapeLast(r.output,"{"),V("braces")}if(t.strictSlashes!==!0&&(o.type==="star"||o.type==="bracket")&&d({type:"maybe_slash",value:"",output:`${L}?`}),r.backtrack===!0){r.output="";for(let p of r.tokens)r.output+=p.output!=null?p.output:p.value,p.suffix&&(r.output+=p.suffix)}return r};Ne.
fastpaths=(e,n)=>{let t={...n},a=typeof t.maxLength=="number"?Math.min(me,t.maxLength):me,u=e.length;if(u>a)throw new SyntaxError(`Input length: ${u}, exceeds maximum allowed length: ${a}`);e=Rt[e]||e;let{DOT_LITERAL:i,SLASH_LITERAL:c,ONE_CHAR:f,DOTS_SLASH:g,NO_DOT:$,NO_DOTS:m,NO_DOTS_SLASH:I,STAR:L,START_ANCHOR:D}=he.globChars(t.windows),R=t.dot?m:$,O=t.dot?I:$,J=t.capture?"":"?:",j={negated:!1,prefix:""},y=t.bash===!0?".*?":L;t.capture&&(y=`(${y})`);let q=G=>G.noglobstar===!0?y:`(${J}(?:(?!${D}${G.
dot?g:i}).)*?)`,Z=G=>{switch(G){case"*":return`${R}${f}${y}`;case".*":return`${i}${f}${y}`;case"*.*":return`${R}${y}${i}${f}${y}`;case"*/*":return`${R}${y}${c}${f}${O}${y}`;case"**":return R+q(t);case"**/*":return`(?:${R}${q(t)}${c})?${O}${f}${y}`;case"**/*.*":return`(?:${R}${q(t)}${c})?${O}${y}${i}${f}${y}`;case"**/.*":return`(?:${R}${q(t)}${c})?${i}${f}${y}`;default:{let h=/^(.*?)\.(\w+)$/.exec(G);if(!h)return;let _=Z(h[1]);return _?_+i+h[2]:void 0}}},N=F.removePrefix(e,j),H=Z(N);return H&&t.strictSlashes!==
!0&&(H+=`${c}?`),H};Et.exports=Ne});var wt=oe((Ar,$t)=>{"use strict";var Hn=At(),We=xt(),St=fe(),In=pe(),Nn=e=>e&&typeof e=="object"&&!Array.isArray(e),C=(e,n,t=!1)=>{if(Array.isArray(e)){let m=e.map(L=>C(L,n,t));return L=>{for(let D of m){let R=D(L);if(R)return R}return!1}}let a=Nn(e)&&e.tokens&&e.input;if(e===""||typeof e!="string"&&!a)throw new TypeError("Expected pattern to be a non-empty string");let u=n||{},i=u.windows,c=a?C.compileRe(e,n):C.makeRe(e,n,!1,!0),f=c.state;delete c.state;let g=()=>!1;if(u.ignore){let m={...n,ignore:null,
onMatch:null,onResult:null};g=C(u.ignore,m,t)}let $=(m,I=!1)=>{let{isMatch:L,match:D,output:R}=C.test(m,c,n,{glob:e,posix:i}),O={glob:e,state:f,regex:c,posix:i,input:m,output:R,match:D,isMatch:L};return typeof u.onResult=="function"&&u.onResult(O),L===!1?(O.isMatch=!1,I?O:!1):g(m)?(typeof u.onIgnore=="function"&&u.onIgnore(O),O.isMatch=!1,I?O:!1):(typeof u.onMatch=="function"&&u.onMatch(O),I?O:!0)};return t&&($.state=f),$};C.test=(e,n,t,{glob:a,posix:u}={})=>{if(typeof e!="string")throw new TypeError(
"Expected input to be a string");if(e==="")return{isMatch:!1,output:""};let i=t||{},c=i.format||(u?St.toPosixSlashes:null),f=e===a,g=f&&c?c(e):e;return f===!1&&(g=c?c(e):e,f=g===a),(f===!1||i.capture===!0)&&(i.matchBase===!0||i.basename===!0?f=C.matchBase(e,n,t,u):f=n.exec(g)),{isMatch:!!f,match:f,output:g}};C.matchBase=(e,n,t,a=t&&t.windows)=>(n instanceof RegExp?n:C.makeRe(n,t)).test(St.basename(e,{windows:a}));C.isMatch=(e,n,t)=>C(n,t)(e);C.parse=(e,n)=>Array.isArray(e)?e.map(t=>C.parse(t,n)):
We(e,{...n,fastpaths:!1});C.scan=(e,n)=>Hn(e,n);C.compileRe=(e,n,t=!1,a=!1)=>{if(t===!0)return e.output;let u=n||{},i=u.contains?"":"^",c=u.contains?"":"$",f=`${i}(?:${e.output})${c}`;e&&e.negated===!0&&(f=`^(?!${f}).*$`);let g=C.toRegex(f,n);return a===!0&&(g.state=e),g};C.makeRe=(e,n={},t=!1,a=!1)=>{if(!e||typeof e!="string")throw new TypeError("Expected a non-empty string");let u={negated:!1,fastpaths:!0};return n.fastpaths!==!1&&(e[0]==="."||e[0]==="*")&&(u.output=We.fastpaths(e,n)),u.output||
(u=We(e,n)),C.compileRe(u,n,t,a)};C.toRegex=(e,n)=>{try{let t=n||{};return new RegExp(e,t.flags||(t.nocase?"i":""))}catch(t){if(n&&n.debug===!0)throw t;return/$^/}};C.constants=In;$t.exports=C});var vt=oe((Rr,kt)=>{"use strict";var Ct=wt(),Wn=fe();function Lt(e,n,t=!1){return n&&(n.windows===null||n.windows===void 0)&&(n={...n,windows:Wn.isWindows()}),Ct(e,n,t)}Object.assign(Lt,Ct);kt.exports=Lt});import{readdirSync as Wt,readFileSync as Mt,statSync as Dt}from"node:fs";import{join as Bt}from"node:path";var Pt=1024*1024,Gt=e=>e.replace(/^\ufeff/,"").replace(/\r\n?/g,`
`),qe=class e{root;prefix;constructor(n,t=""){this.root=n,this.prefix=t}has(n){return this.#e(n)!==void 0}first(...n){return n.find(t=>this.has(t))}read(n){let t=this.#e(n);if(!t?.isFile())return;if(t.size>Pt)throw new Error(`${this.prefix}${n} is over 1 MB, which is too large to read.`);let a=Mt(this.#t(n)),u=a.toString(a[0]===255&&a[1]===254?"utf16le":"utf8");return Gt(u)}names(n="."){return this.#e(n)?.isDirectory()?Wt(this.#t(n)).sort():[]}children(){return this.names().filter(t=>/^\w[\w.-]*$/.
test(t)&&t!=="node_modules").filter(t=>this.#e(t)?.isDirectory()).map(t=>new e(this.root,`${this.prefix}${t}/`))}#t(n){return Bt(this.root,this.prefix,n)}#e(n){try{return Dt(this.#t(n))}catch{return}}};var Xe=[...new Set(Object.values(Re).flatMap(({keys:e})=>e))];function jn(e){let n=Array.from({length:je(e)+1},(a,u)=>u),t=Ke.options.flatMap(a=>n.map(u=>Ue(e,a,u))).flatMap(({agent:a,model:u})=>{if(typeof a!="string")return[];let i=Re[a];return{agent:a,keys:i.keysFor?.(u)??i.keys,subscriptions:i.subscriptions??[]}}).filter(({keys:a})=>a.length>0);return[...new Map(t.map(a=>[`${a.agent} ${a.keys.join()}`,a])).values()]}var ie={checkout:"actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",upload:"actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1",enterpriseUpload:"actions/upload-artifact@c6a366c94c3e0affe28c06c8df20a878f24da3cf # v3.2.2",appToken:"actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0",node:"actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0",python:"actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405\
 # v6.2.0",go:"actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0"};var ye="contains(join(github.event.pull_request.labels.*.name), 'ralph')",Ee="github.event.pull_request.head.repo.full_name == github.repository",Qe="!contains(github.event.comment.body, '<!-- ralph:')",zt=String.raw`fromJSON('"\n/ralph"')`,Ye=`contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)`,Ve=e=>`(startsWith(${e}.head_branch, 'ralph/')
    || (contains(${e}.head_commit.message, 'Ralph-Iteration:')
      && ${e}.head_branch != github.event.repository.default_branch))`,Je=e=>`github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
|| (github.event_name == 'issues'
  && (${Ye}
    || (!github.event.label && github.event.sender.type != 'Bot'
      && contains(github.event.issue.labels.*.name, 'ralph'))))
|| (github.event_name == 'issue_comment'
  && (startsWith(github.event.comment.body, '/ralph')
    || (${Qe}
      && (contains(github.event.comment.body, ${zt})
        || contains(github.event.issue.labels.*.name, 'ralph:waiting')))))
|| (github.event_name == 'pull_request' && ${Ee}
  && (${Ye}
    || (!github.event.label && ${ye})))
|| (github.event_name == 'pull_request_review' && ${Ee}
  && ${ye}
  && (github.event.review.state != 'commented' || github.event.review.body))
|| (github.event_name == 'pull_request_review_comment' && ${Ee}
  && ${ye} && ${Qe})
|| (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '${e}'))
|| (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
  && ${Ve("github.event.workflow_run")})
|| (github.event_name == 'check_suite'
  && ${Ve("github.event.check_suite")})
|| (github.event_name == 'status' && github.event.state != 'pending'
  && !contains(github.event.branches.*.name, github.event.repository.default_branch)
  && (contains(join(github.event.branches.*.name), 'ralph/')
    || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))`;var Se=".github/workflows/ralph.yml",et=".github/workflows/ralph-control.yml",Zn=".github/actions/ralph",Ft="# --- Your toolchain: steps that install what the project needs to build and test. ---",Kt="# --- End of your toolchain. ---",Ut=120,tt="# The secrets are the repository's, since not every GitHub plan has environments.",nt=(e,n)=>e.replace(/^(?=.)/gm," ".repeat(n)),Ze=e=>/^[a-z][\w.-]*$/i.test(e)&&!/^(true|false|null)$/i.test(e)?e:JSON.stringify(e),xe=e=>Array.isArray(e)?`[${e.map(Ze).join(
", ")}]`:Ze(e),jt=`    # The agent must not write to caches that other workflows trust.
    cache-mode: none
`;function er(e){let{action:n,runner:t="ubuntu-latest",toolchain:a=[],timeoutMinutes:u=Ut}=e,c=[...new Set([...e.keys??Xe,...e.secrets??[]])].map(f=>`
          ${f}: \${{ secrets.${f} }}`).join("");return`# One iteration of Ralph's coding agent. The job can only read: Ralph checks its result and makes the commit.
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
  ${tt}
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${xe(t)}
    timeout-minutes: ${u}
${e.enterprise?"":jt}    steps:
      - uses: ${ie.checkout}
        with:
          persist-credentials: false

      ${Ft}
${a.map(f=>`${nt(f.trimEnd(),6)}
`).join("")}      ${Kt}

      - name: Run the agent
        id: ralph
        uses: ${n}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}${c&&`
        env:${c}`}

      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: ${e.enterprise?ie.enterpriseUpload:ie.upload}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7
`}var qt=e=>`      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: ${ie.checkout}
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${e}
          persist-credentials: false

`;function tr(e){let{action:n,ciWorkflows:t,runner:a="ubuntu-latest",repositories:u=[]}=e,i=u.map(g=>`,${g.split("/")[1]}`).join(""),c=i&&`
          repositories: \${{ github.event.repository.name }}${i}`,f=[...new Set(["Ralph",...t])].map(g=>g.replace(/[*+?[\]!\\]/g,"\\$&"));return`# Ralph's controller, for repositories that run no server. Each job looks at every task, so a lost event does no harm.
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
    workflows: ${xe(f)}
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  ${tt}
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
${nt(Je(Se),6)}
    runs-on: ${xe(a)}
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
${n.startsWith("./")?qt(n.slice(2)):""}      - name: Sign in as the App
        id: app
        if: env.HAS_APP == 'true'
        uses: ${ie.appToken}
        with:
          client-id: \${{ vars.RALPH_CLIENT_ID }}
          private-key: \${{ secrets.RALPH_PRIVATE_KEY }}${c}

      - name: Move the tasks on
        uses: ${n}
        with:
          command: control
          # What the job's own token pushes would start no CI.
          token: \${{ steps.app.outputs.token || secrets.RALPH_TOKEN }}
        env:
          GITHUB_TOKEN: \${{ github.token }}
`}var st=Me(Nt(),1);var rt=".github/workflows",M=e=>e.optional().catch(void 0),U=de([Q(),Be(),Pe()]).transform(String),Y=M(de([Ae(U),U.transform(e=>[e])])),be=ne(Q(),U.catch("")).catch({}),ot=M(de([Q(),ne(Q(),Q())])),Xt=ae({if:M(U),uses:M(U),run:M(U),with:be,env:be}),Qt=Ge({name:M(U),if:M(U),"runs-on":Y,"timeout-minutes":M(Fe.number()),permissions:ot,env:be,strategy:M(ae({matrix:ne(Q(),Y)})),steps:Ae(Xt).catch([])}),Yt=ae({types:Y,branches:Y,"branches-ignore":Y,tags:Y,"tags-ignore":Y,paths:Y,"paths-ignore":Y,workflows:Y,
inputs:M(ne(Q(),M(ae({required:M(U),default:M(U)}))))}).catch({}),Vt=e=>typeof e=="string"||Array.isArray(e)?Object.fromEntries([e].flat().map(n=>[String(n),{}])):e,Jt=ae({name:M(U),"run-name":M(U),on:ze(Vt,ne(Q(),Yt)).catch({}),permissions:ot,env:be,jobs:ne(Q(),Qt).catch({})});function or(e){let t=e.names(rt).filter(i=>/\.ya?ml$/.test(i)).map(i=>`${rt}/${i}`).map(i=>Zt(i,e.read(i)??"")),[a,u]=[Se,et].map(i=>t.find(({file:c})=>c===i));return{worker:a,control:u,others:t.filter(i=>i!==a&&i!==u)}}function Zt(e,n){
try{let t=Jt.parse((0,st.parse)(n,{schema:"failsafe",logLevel:"error"})??{});return{...t,name:t.name||e,file:e,text:n}}catch(t){let a=t instanceof De?"it has no keys":t.message.split(/:?\n/)[0];return{on:{},env:{},jobs:{},name:e,file:e,text:n,parseError:a}}}var $e=e=>Object.values(e.jobs),we=e=>$e(e).flatMap(n=>n.steps.map(t=>({job:n,step:t}))),at=(e,n)=>e.uses?.toLowerCase().startsWith(`${n}@`)??!1;function en(e,n){return e&&we(e).find(({step:t})=>t.uses&&t.with.command===n)}function ar(e){let n=en(
e,"work");return{...e?.env,...n?.job.env,...n?.step.env}}var ir=e=>e?.on.workflow_run?.workflows?.map(n=>n.replace(/\\(.)/g,"$1"));var cr=(e,n,t)=>({level:"error",check:e,text:n,fix:t}),lr=(e,n,t)=>({level:"warning",check:e,text:n,fix:t}),pr=(e,n,t)=>({level:"note",check:e,text:n,fix:t}),fr="Run `ralph setup --force`, which keeps your toolchain steps.",hr=e=>[...new Set([...e.matchAll(/\bsecrets(?:\.|\[')(\w+)/g)].map(([,n=""])=>n.toUpperCase()))];var Ht=Me(vt(),1);var Mn="ralph/issue-1";function Er({on:e},n){let{pull_request:t,push:a}=e;if(t&&(t.types?.includes("synchronize")??!0)&&(!n||Tt(t,n)))return!0;let u=(a?.tags??a?.["tags-ignore"])&&!(a?.branches??a?.["branches-ignore"]);return a!==void 0&&!u&&Tt(a,Mn)}function Tt(e,n){let t=u=>u!==""&&Ht.default.isMatch(n,[u,u.replace(/\*\*$/,"*/**")]);if(e["branches-ignore"]?.some(t))return!1;let a=(e.branches??["**"]).findLast(u=>t(u.replace(/^!/,"")));return a!==void 0&&!a.startsWith("!")}function xr(e){let n=e.
flatMap(we),u=e.flatMap($e).filter(i=>i.steps.some(c=>c.run)).map(i=>(i["runs-on"]??[]).flatMap(c=>Ot(c,i,/ubuntu|linux/i)??[])).filter(i=>i.length>0&&!/windows|slim/i.test(i.join()));return{commands:n.flatMap(({step:i})=>i.run?.split(/\n|&&/)??[]).map(i=>i.trim()),input:(i,c)=>n.map(({job:f,step:g})=>at(g,i)?Ot(g.with[c],f,/^\d/):void 0).find(Boolean),runner:u.find(i=>!/macos/i.test(i.join()))??u[0]}}function Ot(e,n,t){let a=/^\$\{\{ ?matrix\.([\w-]+) ?\}\}$/.exec(e??"")?.[1],i=((a?n.strategy?.
matrix[a]:[e??""])??[]).filter(c=>/^[\w./*-]+$/.test(c));return i.findLast(c=>t.test(c))??i[0]}var Dn=[{name:"ralph",color:"4a5bdc",description:"Ralph works on this. Remove the label to stop it"},{name:"ralph:automerge",color:"c5cbf7",description:"Ralph merges this when it is done"},{name:"ralph:plan",color:"c5cbf7",description:"Ralph plans first, and waits for /ralph go"},{name:"ralph:research",color:"c5cbf7",description:"Ralph writes specs and tasks, and no production code"},{name:"ralph:nightly",color:"c5cbf7",description:"Left for Ralph's scheduled backlog loop"},{name:"ralph:running",
color:"1667c5",description:"Set by Ralph: the agent or CI is at work"},{name:"ralph:waiting",color:"e8b44c",description:"Set by Ralph: it waits for a person or for its turn"},{name:"ralph:blocked",color:"c3303a",description:"Set by Ralph: it cannot go on without a person"},{name:"ralph:ready",color:"177a47",description:"Set by Ralph: CI has passed"}];async function Bn({github:e,at:n}){let t=await e.paginate(e.rest.issues.listLabelsForRepo,{...n,per_page:100});return Dn.filter(({name:a})=>!t.some(
u=>u.name.toLowerCase()===a))}async function $r(e){let n=await Bn(e);for(let t of n)await e.github.rest.issues.createLabel({...e.at,...t});return n.length}export{cr as a,lr as b,pr as c,fr as d,hr as e,Gt as f,qe as g,jn as h,ie as i,Se as j,et as k,Zn as l,Ft as m,Kt as n,Ut as o,er as p,tr as q,or as r,$e as s,at as t,en as u,ar as v,ir as w,vt as x,Mn as y,Er as z,xr as A,Bn as B,$r as C};
