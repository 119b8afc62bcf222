// The runtime can only refuse every Unix socket, since Docker's would give away the machine. From Linux 7.1 (ABI 9),
// Landlock can refuse just those that were made outside. Node cannot make system calls, and Perl is nearly everywhere.
import { execa } from "execa";
import { quote } from "shlex";
import which from "which";

const SECCOMP_CALL = process.arch === "arm64" ? 277 : 317;

const CONFINE = `
my ($refer, $resolve_unix, $abstract_sockets) = (1 << 13, 1 << 16, 1);
my $handled = pack("QQQ", $refer | $resolve_unix, 0, $abstract_sockets);
my $rules = syscall(444, $handled, length $handled, 0);
$rules >= 0 && open(my $root, "<", "/") or die "Landlock: $!";
# Moving a file between folders is refused unless a rule allows it.
my $rule = pack("Ql", $refer, fileno $root);
syscall(445, $rules, 1, $rule, 0) == 0 && syscall(446, $rules, 0) == 0 or die "Landlock: $!";
# io_uring_setup fails with EPERM, as under the runtime's own filter.
my $filter = pack("(SCCL)*", 0x20,0,0,0, 0x54,0,0,0x3fffffff, 0x15,0,1,425, 6,0,0,0x50001, 6,0,0,0x7fff0000);
my $program = pack("S x6 P", 5, $filter);
syscall(${SECCOMP_CALL}, 1, 0, $program) == 0 or die "seccomp: $!";
delete $ENV{PERL_BADLANG};
exec @ARGV or die $!;`;

/** Where this system can, a wrapper for a command inside the sandbox: it reaches the sockets it makes, and no others. */
export async function ownSocketsOnly(env: Record<string, string>): Promise<((command: string) => string) | undefined> {
  const perl = process.platform === "linux" && (await which("perl", { path: env.PATH, nothrow: true }));
  if (!perl) return undefined;
  const probe = ["-e", "exit(syscall(444, 0, 0, 1) >= 9 ? 0 : 1)"];
  if ((await execa(perl, probe, { env: {}, extendEnv: false, reject: false })).failed) return undefined;
  // With -t, no variable can make Perl load a file before the rules hold. -X keeps it quiet.
  return (command) => `PERL_BADLANG=0 exec ${quote(perl)} -tXe ${quote(CONFINE)} bash -c ${quote(command)}`;
}
