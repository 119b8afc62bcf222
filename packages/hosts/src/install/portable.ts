// Programs for `node -e`, which committed files can hold: they name no path, and do nothing where DevFlow is absent.
// They hold no single quote, dollar sign or backslash, so that no shell or host changes them.

/** Runs a file of the hosts' copy of DevFlow, else of the one on PATH. In this process, as its parent must be the host. */
function launcher(file: string, otherwise: string): string {
  return [
    'const fs=require("fs"),p=require("path"),e=process.env,',
    'home=e.DEVFLOW_HOME||p.join(e.XDG_STATE_HOME||p.join(require("os").homedir(),".local/state"),"devflow"),',
    'bins=(e.PATH||"").split(p.delimiter).filter(p.isAbsolute).map(d=>p.join(d,"devflow")).filter(fs.existsSync),',
    `file=[p.join(home,"runtime/dist"),...bins.map(b=>p.dirname(fs.realpathSync(b)))].map(d=>p.join(d,"${file}")).find(fs.existsSync);`,
    'if(file){process.execArgv=[];process.argv.splice(1,0,file);import(require("url").pathToFileURL(file))}',
    `else ${otherwise}`,
  ].join("");
}

/** A server that cannot start would show as an error in every session. This one offers nothing. */
const EMPTY_SERVER = [
  'require("readline").createInterface({input:process.stdin}).on("line",line=>{const{id,method,params}=JSON.parse(line),',
  'result={initialize:{protocolVersion:params?.protocolVersion,capabilities:{tools:{}},serverInfo:{name:"devflow",version:"0"}},',
  'ping:{},"tools/list":{tools:[]},"tools/call":{content:[{type:"text",text:""}]}}[method];',
  'if(id!==undefined)console.log(JSON.stringify({jsonrpc:"2.0",id,...result?{result}:{error:{code:-32601,message:"Not found"}}}))})',
].join("");

export const PORTABLE_HOOK: string = launcher("devflow-hook.cjs", "process.stdin.resume()");
export const PORTABLE_SERVER: string = launcher("devflow.js", EMPTY_SERVER);

/** Found only in these programs, and the same once they are quoted in JSON or TOML. */
export const PORTABLE_MARK = "e.DEVFLOW_HOME||";
