package dev.tenure.agent.calls;

import dev.tenure.agent.OwnJar;
import dev.tenure.agent.probe.TenureCall;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a method in {@link Advice}. The method is described from its descriptor alone: a type pool would read other
 * classes through the application's loaders, in the middle of loading this one.
 */
final class MethodAdvice {
    private static final List<Class<?>> PRIMITIVES_BY_SORT = List.of(
            void.class,
            boolean.class,
            char.class,
            byte.class,
            short.class,
            int.class,
            float.class,
            long.class,
            double.class);

    @Retention(RetentionPolicy.RUNTIME)
    @interface MethodId {}

    /** The code that is copied into each method. */
    static final class Template {
        private Template() {}

        @Advice.OnMethodEnter
        static @Nullable TenureCall enter(@MethodId int method) {
            return TenureCall.enter(method);
        }

        @Advice.OnMethodExit(onThrowable = Throwable.class)
        static void exit(@Advice.Enter @Nullable TenureCall call) {
            TenureCall.exit(call);
        }
    }

    /** Carries the id to the advice's mapping. */
    private static final class Watched extends MethodDescription.Latent {
        final int id;

        Watched(TypeDescription owner, MethodDescription.Token token, int id) {
            super(owner, token);
            this.id = id;
        }
    }

    private final Advice advice = Advice.withCustomMapping()
            .bind(MethodId.class, (Advice.OffsetMapping) (type, method, assigner, arguments, sort) ->
                    Advice.OffsetMapping.Target.ForStackManipulation.of(((Watched) method).id))
            .to(
                    Template.class,
                    ClassFileLocator.Simple.of(Template.class.getName(), OwnJar.classFile(Template.class.getName())));

    MethodVisitor wrap(
            MethodVisitor code, String owner, int version, int access, String name, String descriptor, int id) {
        TypeDescription type = describe(Type.getObjectType(owner));
        List<TypeDescription.Generic> parameters = new ArrayList<>();
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(describe(parameter).asGenericType());
        }
        TypeDescription.Generic returned =
                describe(Type.getReturnType(descriptor)).asGenericType();
        Watched method = new Watched(type, new MethodDescription.Token(name, access, returned, parameters), id);
        ClassFileVersion release = ClassFileVersion.ofMinorMajor(version);
        Implementation.Context context = Implementation.Context.Disabled.Factory.INSTANCE.make(
                type,
                new AuxiliaryType.NamingStrategy.Suffixing("unused"),
                TypeInitializer.None.INSTANCE,
                release,
                release,
                Implementation.Context.FrameGeneration.GENERATE);
        return advice.wrap(type, method, code, context, TypePool.Empty.INSTANCE, 0, 0);
    }

    private static TypeDescription describe(Type type) {
        return switch (type.getSort()) {
            case Type.ARRAY ->
                TypeDescription.ArrayProjection.of(describe(type.getElementType()), type.getDimensions());
            case Type.OBJECT ->
                new TypeDescription.Latent(type.getClassName(), Opcodes.ACC_PUBLIC, null) {
                    @Override
                    public @Nullable TypeDescription getDeclaringType() {
                        return null;
                    }
                };
            default -> TypeDescription.ForLoadedType.of(PRIMITIVES_BY_SORT.get(type.getSort()));
        };
    }
}
