import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.InsnList;
import jdk.internal.org.objectweb.asm.tree.InsnNode;
import jdk.internal.org.objectweb.asm.tree.IntInsnNode;
import jdk.internal.org.objectweb.asm.tree.InvokeDynamicInsnNode;
import jdk.internal.org.objectweb.asm.tree.LineNumberNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/**
 * A {@link JudgeServer} that puts a counter before each line and notes what is compared, with the
 * JDK's own copy of ASM. `run/src/trace.rs` has the layout of a trace. A probe is known by its line.
 */
public final class JudgeTracer {
    private static final int MOST_PROBES = 1 << 14;
    private static final int MOST_COMPARISONS = 1 << 10;
    /** Of a line's runs, only the first so many have their comparisons noted. */
    private static final int RUNS_OF_A_LINE = 3;
    // Places in the trace, in words.
    private static final int COMPARISONS = 2;
    private static final int HITS = COMPARISONS + 3 * MOST_COMPARISONS;
    /** The methods that are called, at first by the JDK. The rest of a template is no place to look. */
    private static final Set<String> USED =
            new HashSet<>(List.of("main", "run", "<clinit>", "compare", "compareTo"));

    private static LongBuffer trace;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (RandomAccessFile file = new RandomAccessFile(System.getenv("JUDGE_TRACE"), "rw")) {
            trace = file.getChannel()
                    .map(FileChannel.MapMode.READ_WRITE, 0, file.length())
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        }
        trace.put(0, 0);
        for (ClassNode type : readClasses(Path.of(arguments[0]))) {
            type.methods.stream()
                    .filter(method -> USED.contains(nameOf(type.name, method.name)))
                    .forEach(JudgeTracer::addCounters);
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            JudgeServer.replaceClass(type.name, writer.toByteArray());
        }
        JudgeServer.main(arguments);
    }

    /** Programs call this, and the next two. */
    public static void hit(int probe) {
        int place = HITS + 2 * probe + 1;
        trace.put(place, trace.get(place) + 1);
    }

    public static int compareLongs(long left, long right, int probe) {
        int count = (int) trace.get(1);
        boolean isEarly = trace.get(HITS + 2 * probe + 1) <= RUNS_OF_A_LINE;
        if (isEarly && left != right && count < MOST_COMPARISONS) {
            int place = COMPARISONS + 3 * count;
            trace.put(place, trace.get(HITS + 2 * probe)).put(place + 1, left).put(place + 2, right);
            trace.put(1, count + 1);
        }
        return Long.compare(left, right);
    }

    public static void compareInts(int left, int right, int probe) {
        compareLongs(left, right, probe);
    }

    private static List<ClassNode> readClasses(Path folder) throws IOException {
        List<ClassNode> types = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.class")) {
            for (Path file : files) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                type.methods.forEach(method -> method.instructions.forEach(JudgeTracer::noteUse));
                types.add(type);
            }
        }
        return types;
    }

    private static void noteUse(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            USED.add(nameOf(call.owner, call.name));
        } else if (instruction instanceof InvokeDynamicInsnNode) {
            for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
                if (argument instanceof Handle) {
                    USED.add(nameOf(((Handle) argument).getOwner(), ((Handle) argument).getName()));
                }
            }
        }
    }

    private static String nameOf(String type, String method) {
        return method.equals("<init>") ? type : method;
    }

    private static void addCounters(MethodNode method) {
        method.maxStack += 3;
        int probe = -1;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            int opcode = node.getOpcode();
            if (node instanceof LineNumberNode && trace.get(0) < MOST_PROBES) {
                probe = (int) trace.get(0);
                trace.put(0, probe + 1).put(HITS + 2 * probe, ((LineNumberNode) node).line);
                AbstractInsnNode first = node;
                while (first.getOpcode() < 0) {
                    first = first.getNext();
                }
                // The verifier's frames know a new object by the place of its instruction.
                AbstractInsnNode before = first.getOpcode() == Opcodes.NEW ? first : first.getPrevious();
                method.instructions.insert(before, call("hit", "(I)V", probe));
            } else if (probe >= 0 && opcode == Opcodes.LCMP) {
                method.instructions.insert(node, call("compareLongs", "(JJI)I", probe));
                method.instructions.remove(node);
            } else if (probe >= 0 && opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
                method.instructions.insertBefore(node, new InsnNode(Opcodes.DUP2));
                method.instructions.insertBefore(node, call("compareInts", "(III)V", probe));
            }
        }
    }

    private static InsnList call(String name, String type, int probe) {
        InsnList code = new InsnList();
        code.add(new IntInsnNode(Opcodes.SIPUSH, probe));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "JudgeTracer", name, type, false));
        return code;
    }
}
