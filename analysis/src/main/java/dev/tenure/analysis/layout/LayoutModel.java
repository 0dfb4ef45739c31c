package dev.tenure.analysis.layout;

import dev.tenure.recording.event.TypeLayout;
import dev.tenure.simulator.flags.Geometry;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jol.datamodel.DataModel;
import org.openjdk.jol.datamodel.Model64;
import org.openjdk.jol.datamodel.Model64_Lilliput;
import org.openjdk.jol.info.ClassData;
import org.openjdk.jol.info.FieldData;
import org.openjdk.jol.layouters.HotSpotLayouter;

/** Predicts the size of an instance under other flags, with JOL's model of how HotSpot places fields. */
public final class LayoutModel {
    private LayoutModel() {}

    /** What the model does not know of, as a field that the JVM adds or {@code @Contended}, keeps its size. */
    public static long resize(TypeLayout measured, Geometry from, Geometry to) {
        ClassData data = classData(measured);
        return to.aligned(size(data, to) + Math.max(0, measured.instanceBytes() - size(data, from)));
    }

    private static long size(ClassData data, Geometry geometry) {
        boolean narrow = geometry.referenceBytes() == 4;
        DataModel model = geometry.headerBytes() == 8
                ? new Model64_Lilliput(narrow, geometry.alignment(), false)
                : new Model64(narrow, geometry.headerBytes() == 12, geometry.alignment());
        return new HotSpotLayouter(model, geometry.jdk()).layout(data).instanceSize();
    }

    /** A layout lists a class's own fields first, and then those of each superclass. */
    private static ClassData classData(TypeLayout layout) {
        List<String> owners = new ArrayList<>(new LinkedHashSet<>(
                layout.fields().stream().map(TypeLayout.Field::owner).toList()));
        owners.add("java.lang.Object");
        @Nullable ClassData parent = null;
        for (int level = owners.size() - 1; ; level--) {
            List<String> lineage = owners.subList(level, owners.size());
            ClassData data = new ClassData(lineage.get(0));
            lineage.forEach(data::addSuperClass);
            for (TypeLayout.Field field : layout.fields()) {
                if (lineage.contains(field.owner())) {
                    data.addField(FieldData.create(field.owner(), field.name(), field.type()));
                }
            }
            if (parent != null) {
                data.addSuperClassData(parent);
            }
            if (level == 0) {
                return data;
            }
            parent = data;
        }
    }
}
